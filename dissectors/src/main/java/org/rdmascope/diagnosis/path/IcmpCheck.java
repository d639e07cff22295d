package org.rdmascope.diagnosis.path;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Stall;

/** What routers and hosts said about RDMA packets that they would not pass on. {@link DiscardCheck} hears the switches. */
public final class IcmpCheck implements Check {
    private static final int MAX_ROUTES = 1024;

    private record Said(IcmpError.Kind kind, long time) {}

    private final Findings findings;
    private final Neighbours neighbours;
    private final Map<HostRoute, Said> latest = new HashMap<>();

    public IcmpCheck(Findings findings, Neighbours neighbours) {
        this.findings = findings;
        this.neighbours = neighbours;
    }

    @Override
    public void watch(Bus events) {
        events.on(IcmpError.class, this::error);
        new DiscardCheck(findings, neighbours).watch(events);
    }

    boolean saidTooBig(Stall stall) {
        Said said = saidDuring(stall);
        return said != null && said.kind() == IcmpError.Kind.TOO_BIG;
    }

    /** Whether an error stands for the stall's cause, so that there is nothing to guess. */
    boolean explains(Stall stall) {
        return saidDuring(stall) != null
                && !(saidTooBig(stall) && stall.connection().transport.isByteStream());
    }

    private @Nullable Said saidDuring(Stall stall) {
        Said said = latest.get(new HostRoute(stall.from().address, stall.to().address));
        return said != null && said.time() >= stall.began() - TrackedConnection.SECOND ? said : null;
    }

    private void error(IcmpError error) {
        if (!error.quotesRoce && !quotesIwarp(error)) {
            return;
        }
        HostRoute route = new HostRoute(error.quotedSource, error.quotedDestination);
        if (latest.size() < MAX_ROUTES || latest.containsKey(route)) {
            latest.put(route, new Said(error.kind, error.time));
        }
        Sentence words = Sentence.of("{reporter} dropped packets from {sender} to {receiver}, and said by ICMP that ")
                .host(error.source)
                .host(error.quotedSource)
                .host(error.quotedDestination)
                .and(reason(error));
        // TCP heeds this one and goes on, which RoCE cannot.
        boolean isRoutine = error.kind == IcmpError.Kind.TOO_BIG && !error.quotesRoce;
        findings.raise(new Claim(
                        PathRule.ICMP_ERROR,
                        isRoutine ? Severity.INFO : error.quotesRoce ? Severity.ERROR : Severity.WARNING,
                        words)
                .between(error.quotedSource, error.quotedDestination)
                .during(error.time, error.time)
                .variant(route + " " + error.source + error.kind)
                .frames(error.frame)
                .advice(isRoutine ? "Nothing: this is how TCP finds the path's MTU." : advice(error.kind)));
    }

    private boolean quotesIwarp(IcmpError error) {
        return error.quotedTcpSource != Packet.ABSENT
                && neighbours.haveIwarp(
                        error.quotedSource, error.quotedTcpSource, error.quotedDestination, error.quotedTcpDestination);
    }

    private static Sentence reason(IcmpError error) {
        return switch (error.kind) {
            case TOO_BIG ->
                error.mtu > 0
                        ? Sentence.of("{size} exceed the next link's MTU of {mtu}")
                                .count(error.quotedLength, "byte")
                                .number(error.mtu)
                        : Sentence.of("they exceed the next link's MTU");
            case TIME_EXCEEDED -> Sentence.of("their TTL (hop limit) ran out");
            case NO_ROUTE -> Sentence.of("it has no route for them");
            case HOST_UNREACHABLE -> Sentence.of("the host is unreachable");
            case PORT_UNREACHABLE ->
                Sentence.of(error.quotesRoce ? "nothing listens on RoCE's UDP port" : "the port is unreachable");
            case PROHIBITED -> Sentence.of("a filter forbids them");
            case OTHER -> Sentence.of("they cannot be delivered");
        };
    }

    private static String advice(IcmpError.Kind kind) {
        return switch (kind) {
            case TOO_BIG ->
                "RoCE does not adapt its packets to the path. Raise that link's MTU, or lower the queue pairs' path MTU.";
            case TIME_EXCEEDED ->
                "Raise the hop limit in the queue pair's address vector. If it is high already, look for a routing loop.";
            case NO_ROUTE, HOST_UNREACHABLE ->
                "Check the routes and the neighbour table of the node that reported it, and that the receiver is up.";
            case PORT_UNREACHABLE ->
                "Check that the receiver's RDMA driver is loaded and has RoCE enabled on that interface, and that no firewall rule rejects the port.";
            case PROHIBITED -> "Allow the traffic in the filter of the node that reported it.";
            case OTHER -> PathRule.ICMP_ERROR.advice();
        };
    }
}
