package org.rdmascope.diagnosis.setup;

import java.util.HashMap;
import java.util.Map;
import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.ConformanceRule;
import org.rdmascope.model.rule.DcRule;
import org.rdmascope.transport.Connections;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Review;

/** Refused and repeated DC connects, and access keys that differ from the one that works. */
public final class DcCheck implements Check {
    private static final int MAX_TARGETS = 65_536;

    private record Target(Address host, int number) {}

    private final Ledger ledger;
    private final Map<Target, Long> workingKeys = new HashMap<>();

    public DcCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Standing.class, standing -> {
            if (standing.connection().dc != null) {
                episode(standing.connection(), standing.connection().dc);
            }
        });
    }

    private void episode(Connection connection, DcEpisode episode) {
        if (episode.accepted && (episode.refusals.any() || connection.requests().count() > 1)) {
            ledger.settle(
                    Observation.of(connection.requests())
                            .on(connection)
                            .frames(
                                    connection.requests().first(),
                                    episode.refusals.first(),
                                    connection.requests().last()),
                    new Claim(
                                    DcRule.DC_CONNECT_RETRIED,
                                    Severity.WARNING,
                                    Sentence.of("{initiator} needed {connects} to reach {}, which sent {refusals}")
                                            .host(connection.active.address)
                                            .count(connection.requests().count(), "connect")
                                            .clause(target(connection))
                                            .count(episode.refusals.count(), "CNAK"))
                            .alsoOnOthers()
                            .variant(target(connection).words()));
        }
        Ending disconnect = connection.ending;
        if (episode.unansweredPsn >= 0 && disconnect != null) {
            ledger.settleAfter(
                    Connections.LATE_NANOS,
                    Observation.at(disconnect.at())
                            .on(connection)
                            .frames(
                                    connection.active.lastRequestFrame,
                                    disconnect.at().frame()),
                    () -> earlyDisconnect(connection, episode));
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
                && connection.requests().count() > 1) {
            ledger.settleAfter(
                    Review.QUIET_NANOS,
                    Observation.of(connection.requests()).on(connection),
                    () -> compareKey(connection, episode.accessKey.getAsLong()));
        }
    }

    private static Settlement earlyDisconnect(Connection connection, DcEpisode episode) {
        boolean isSeen = episode.answeredLateIn != 0;
        if (!isSeen && !connection.isUnbroken()) {
            return new Settlement.Benign("DC disconnects after acknowledgments that the capture lacks");
        }
        Sentence words = Sentence.of("{initiator} sent {seen} to {} where {due} is due: PSN {psn} ")
                .host(connection.active.address)
                .text("a disconnect")
                .clause(target(connection))
                .text("a wait for the answer")
                .number(episode.unansweredPsn);
        return new Claim(
                        ConformanceRule.PROTOCOL_VIOLATION,
                        isSeen ? Severity.WARNING : Severity.INFO,
                        isSeen
                                ? words.and("was acknowledged only after it (frame {answer_frame})")
                                        .frame(episode.answeredLateIn)
                                : words.and("was never acknowledged, unless the capture missed that"))
                .breaks(Breach.DC_EARLY_DISCONNECT, connection.active.address)
                .letPass()
                .likely()
                .alsoOnOthers()
                .variant("DC " + connection.active.address);
    }

    private static Sentence target(Connection connection) {
        return (connection.passive.qp == Endpoint.UNKNOWN
                        ? Sentence.of("a target")
                        : Sentence.of("target {target}").qp(connection.passive.qp))
                .and(" on {host}")
                .host(connection.passive.address);
    }

    /** The keys themselves are access secrets, and findings end up in bug reports. */
    private Settlement compareKey(Connection connection, long key) {
        if (workingKeys.getOrDefault(new Target(connection.passive.address, connection.passive.qp), key) == key) {
            return new Settlement.Benign("access keys of unanswered DC connects that differ from none that worked");
        }
        Sentence words = Sentence.of(
                        "possible key mismatch: {initiator} got no answer from {}, which accepted other connects with a different access key")
                .host(connection.active.address)
                .clause(target(connection));
        return new Claim(DcRule.DC_KEY_MISMATCH, Severity.WARNING, words)
                .breaks(Breach.DC_ACCESS_KEY, connection.active.address)
                .likely()
                .alsoOnOthers()
                .variant(connection.active.address + target(connection).words());
    }
}
