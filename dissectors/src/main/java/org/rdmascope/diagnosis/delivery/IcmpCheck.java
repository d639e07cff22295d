package org.rdmascope.diagnosis.delivery;

import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.Symptom;
import org.rdmascope.packet.decode.IcmpError;
import org.rdmascope.packet.decode.Packet;

/** What routers and hosts said about RDMA packets that they would not pass on.  */
public final class IcmpCheck implements Check {

    private final Ledger ledger;
    private final Surroundings around;

    public IcmpCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(IcmpError.class, this::error);
    }

    private void error(IcmpError error) {
        if (!error.quotesRoce && !quotesIwarp(error)) {
            return;
        }
        HostRoute route = new HostRoute(error.quotedSource, error.quotedDestination);
        around.reported(error);

        Sentence words = Sentence.of("{reporter} dropped packets from {sender} to {receiver}, and said by ICMP that ")
                .host(error.source)
                .host(error.quotedSource)
                .host(error.quotedDestination)
                .and(reason(error));
        // TCP heeds this one and goes on, which RoCE cannot.
        boolean isRoutine = error.kind == IcmpError.Kind.TOO_BIG && !error.quotesRoce;
        Claim claim = new Claim(
                        DeliveryRule.ICMP_ERROR,
                        isRoutine ? Severity.INFO : error.quotesRoce ? Severity.ERROR : Severity.WARNING,
                        words)
                .is(error.kind == IcmpError.Kind.PORT_UNREACHABLE ? Symptom.MISDELIVERY : Symptom.HOST_BEHAVIOUR)
                .variant(route + " " + error.source + error.kind)
                .advice(isRoutine ? "Nothing: this is how TCP finds the path's MTU." : advice(error.kind));
        Claim impostor = impostor(error);
        ledger.settle(
                Observation.at(error.moment()).between(error.quotedSource, error.quotedDestination),
                impostor == null ? claim : new Settlement.CauseAndEffect(impostor, claim));
    }

    /** Null unless the host that has no use for the packets is another machine than the one that had answered them. */
    private @Nullable Claim impostor(IcmpError error) {
        if (error.kind != IcmpError.Kind.PORT_UNREACHABLE
                || !error.source.equals(error.quotedDestination)
                || error.sourceMac == 0) {
            return null;
        }
        return around.between(error.quotedSource, error.quotedDestination).stream()
                .filter(ends -> ends.from().destinationMac == error.sourceMac
                        && ends.from().workingMac != 0
                        && ends.from().workingMac != error.sourceMac)
                .findFirst()
                .map(ends -> new Claim(
                                BlockageCause.WRONG_MAC_ADDRESS,
                                Severity.ERROR,
                                Sentence.of(
                                                "another machine, with MAC address {used}, has taken the address {address} from {working}, and refuses the packets of {sender}")
                                        .mac(error.sourceMac)
                                        .host(error.source)
                                        .mac(ends.from().workingMac)
                                        .host(error.quotedSource))
                        .is(Symptom.HOST_BEHAVIOUR)
                        .variant(error.source + " " + error.sourceMac)
                        .advice("Find the machine with that MAC address, and give it an address of its own.")
                        .likely())
                .orElse(null);
    }

    private boolean quotesIwarp(IcmpError error) {
        return error.quotedTcpSource != Packet.ABSENT
                && around.haveIwarp(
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
            case OTHER -> DeliveryRule.ICMP_ERROR.advice();
        };
    }
}
