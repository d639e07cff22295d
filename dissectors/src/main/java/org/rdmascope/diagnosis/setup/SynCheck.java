package org.rdmascope.diagnosis.setup;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.RepeatedConnect;
import org.rdmascope.transport.event.Review;

/** TCP connects that go unanswered between hosts that speak iWARP, to ports of which nothing shows whether they do. */
public final class SynCheck implements Check {
    private static final int MOST_FLOWS = 4096;

    /** So many are no stray connect of another program. */
    private static final int FEWEST_FOR_A_FAULT = 3;

    /** One repeat may follow a single loss. */
    private static final int REPEATS = 2;

    private record Flow(Address client, int port, Listener listener) {}

    private final Map<Flow, Integer> repeats = new HashMap<>();
    private final Ledger ledger;
    private final Surroundings around;

    public SynCheck(Ledger ledger, Surroundings around) {
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(RepeatedConnect.class, event -> repeated(event.syn()));
    }

    private void repeated(TcpSegment syn) {
        if (repeats.size() == MOST_FLOWS) {
            repeats.clear();
        }
        Flow flow = new Flow(syn.source, syn.sourcePort, new Listener(syn.destination, syn.destinationPort));
        if (repeats.merge(flow, 1, Integer::sum) == REPEATS
                && iwarp(flow).findAny().isPresent()) {
            ledger.settleAfter(
                    Review.QUIET_NANOS,
                    Observation.at(syn.moment()).between(syn.source, syn.destination),
                    () -> judge(flow));
        }
    }

    private Stream<Connection> iwarp(Flow flow) {
        return around.between(flow.client, flow.listener.address()).stream()
                .map(Surroundings.Ends::connection)
                .filter(connection -> connection.transport.isByteStream());
    }

    private Settlement judge(Flow flow) {
        if (RefusedSetupCheck.RDMA_PORTS.contains(flow.listener.port())
                || iwarp(flow)
                        .anyMatch(connection -> connection.passive.port == flow.listener.port()
                                || connection.active.port == flow.listener.port())) {
            return new Settlement.Benign("repeats of TCP connects that are reported with their iWARP port");
        }
        long ports = repeats.entrySet().stream()
                .filter(other -> other.getValue() >= REPEATS
                        && other.getKey().client.equals(flow.client)
                        && other.getKey().listener.address().equals(flow.listener.address()))
                .map(other -> other.getKey().listener)
                .distinct()
                .count();
        long accepted = iwarp(flow)
                .filter(connection -> connection.setup == Setup.MPA && connection.established)
                .count();
        Claim claim = new Claim(
                        SetupRule.CONNECT_UNANSWERED,
                        Severity.WARNING,
                        Sentence.of(
                                        "{passive} did not answer TCP connects from {active} to {ports}, though it accepted {accepted} from it")
                                .host(flow.listener.address())
                                .host(flow.client)
                                .count(ports, "port")
                                .count(accepted, "iWARP connection"))
                .likely()
                .variant(flow.client + " " + flow.listener.address())
                .advice(
                        "The host is up. Look for a filter on those ports, or for a dead link among several equal paths, which the ports choose between.");
        return ports >= FEWEST_FOR_A_FAULT && accepted > 0
                ? claim
                : claim.unless("nothing shows that they were meant for iWARP");
    }
}
