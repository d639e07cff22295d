package org.rdmascope.diagnosis.capture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.DcRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Endpoint;

/** Refused and repeated DC connects, and access keys that differ from the one that works. */
public final class DcCheck implements Check {
    private static final int MAX_TARGETS = 65_536;
    private static final int MAX_SUSPECTS = 1024;

    private record Target(Address host, int number) {}

    private final Findings findings;
    private final Map<Target, Long> workingKeys = new HashMap<>();
    private final List<Connection> suspects = new ArrayList<>();

    public DcCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Closed.class, closed -> {
                    if (closed.connection().dc != null) {
                        episode(closed.connection(), closed.connection().dc);
                    }
                })
                .on(CaptureEnded.class, ended -> finish());
    }

    private void episode(Connection connection, DcEpisode episode) {
        if (episode.accepted && (episode.refusals.any() || connection.requests.count() > 1)) {
            findings.raise(new Claim(
                            DcRule.DC_CONNECT_RETRIED,
                            Severity.WARNING,
                            Sentence.of("{initiator} needed {connects} to reach {}, which sent {refusals}")
                                    .host(connection.active.address)
                                    .count(connection.requests.count(), "connect")
                                    .clause(target(connection))
                                    .count(episode.refusals.count(), "CNAK"))
                    .on(connection)
                    .alsoOnOthers()
                    .variant(target(connection).words())
                    .frames(connection.requests.first(), episode.refusals.first(), connection.requests.last()));
        }
        if (episode.accessKey.isEmpty()) {
            return;
        }
        if (episode.accepted && workingKeys.size() < MAX_TARGETS) {
            workingKeys.put(
                    new Target(connection.passive.address, connection.passive.qp), episode.accessKey.getAsLong());
            // The long form's connect names no target, so one that gets no answer can be compared only by host.
            workingKeys.put(new Target(connection.passive.address, Endpoint.UNKNOWN), episode.accessKey.getAsLong());
        } else if (!episode.accepted
                && !episode.refusals.any()
                && connection.requests.count() > 1
                && suspects.size() < MAX_SUSPECTS) {
            suspects.add(connection);
        }
    }

    private static Sentence target(Connection connection) {
        return (connection.passive.qp == Endpoint.UNKNOWN
                        ? Sentence.of("a target")
                        : Sentence.of("target {target}").qp(connection.passive.qp))
                .and(" on {host}")
                .host(connection.passive.address);
    }

    /** The keys themselves are access secrets, and findings end up in bug reports. */
    private void finish() {
        for (Connection connection : suspects) {
            Long working = workingKeys.get(new Target(connection.passive.address, connection.passive.qp));
            if (working != null
                    && working
                            != Objects.requireNonNull(connection.dc).accessKey.getAsLong()) {
                findings.raise(new Claim(
                                DcRule.DC_KEY_MISMATCH,
                                Severity.WARNING,
                                Sentence.of(
                                                "possible key mismatch: {initiator} got no answer from {}, which accepted other connects with a different access key")
                                        .host(connection.active.address)
                                        .clause(target(connection)))
                        .likely()
                        .on(connection)
                        .alsoOnOthers()
                        .variant(connection.active.address + target(connection).words())
                        .frames(connection.requests.first(), connection.requests.last()));
            }
        }
    }
}
