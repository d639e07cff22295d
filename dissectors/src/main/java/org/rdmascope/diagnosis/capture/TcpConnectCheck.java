package org.rdmascope.diagnosis.capture;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.RefusedConnect;
import org.rdmascope.transport.event.RepeatedConnect;

/** TCP connects that failed before MPA began. They count where the capture shows, or the port says, that the service is iWARP's. */
public final class TcpConnectCheck implements Check {
    /** NFS over RDMA and SMB Direct, whose ports serve nothing else. */
    private static final Set<Integer> RDMA_PORTS = Set.of(20049, 5445);

    private static final int MAX_SERVICES = 4096;

    private record Attempts(Address client, Listener listener, boolean refused) {}

    private final Findings findings;
    private final Set<Listener> known = new HashSet<>();

    /** To services that a later connection may yet show to be iWARP's. */
    private final Map<Attempts, FrameCount> doubtful = new LinkedHashMap<>();

    public TcpConnectCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Opened.class, opened -> opened(opened.connection()))
                .on(
                        RefusedConnect.class,
                        event -> failed(
                                new Attempts(
                                        event.reset().destination,
                                        new Listener(event.reset().source, event.reset().sourcePort),
                                        true),
                                event.reset()))
                .on(
                        RepeatedConnect.class,
                        event -> failed(
                                new Attempts(
                                        event.syn().source,
                                        new Listener(event.syn().destination, event.syn().destinationPort),
                                        false),
                                event.syn()))
                .on(
                        CaptureEnded.class,
                        ended -> doubtful.forEach((attempts, frames) -> {
                            if (known.contains(attempts.listener())) {
                                findings.raise(claim(attempts, Severity.WARNING).tally(frames));
                            }
                        }));
    }

    private void opened(Connection connection) {
        if (connection.transport.isByteStream() && known.size() < MAX_SERVICES) {
            known.add(new Listener(connection.passive.address, connection.passive.port));
            if (connection.setup == Setup.INFERRED) {
                known.add(new Listener(connection.active.address, connection.active.port));
            }
        }
    }

    private void failed(Attempts attempts, TcpSegment evidence) {
        if (known.contains(attempts.listener())
                || RDMA_PORTS.contains(attempts.listener().port())) {
            findings.raise(claim(attempts, attempts.refused() ? Severity.ERROR : Severity.WARNING)
                    .during(evidence.time, evidence.time)
                    .frames(evidence.frame));
        } else if (doubtful.size() < MAX_SERVICES || doubtful.containsKey(attempts)) {
            doubtful.put(
                    attempts, doubtful.getOrDefault(attempts, FrameCount.NONE).and(evidence.frame));
        }
    }

    private static Claim claim(Attempts attempts, Severity severity) {
        Listener listener = attempts.listener();
        Sentence words = Sentence.of(
                        attempts.refused()
                                ? "{passive} refused TCP connects from {active} with a reset: nothing listened on that iWARP port"
                                : "{passive} did not answer TCP connects to its iWARP port, and {active} had to repeat them")
                .service(listener.address(), listener.port())
                .host(attempts.client());
        return new Claim(
                        attempts.refused() ? SetupRule.CONNECT_REJECTED : SetupRule.CONNECT_UNANSWERED, severity, words)
                .between(attempts.client(), listener.address())
                .variant(attempts.toString())
                .seenAs(attempts.refused() ? "RDMA_CM_EVENT_REJECTED (ECONNREFUSED)" : null)
                .advice(
                        attempts.refused()
                                ? "Check that the service is running and listens on that address, and that no firewall rejects the port."
                                : "Check that the host is up, that no firewall drops the port, and that the listener's backlog is not full.");
    }
}
