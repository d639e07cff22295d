package org.rdmascope.diagnosis.setup;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.packet.decode.AddressQuery;
import org.rdmascope.packet.decode.Packet;

/** ARP and neighbour discovery that is never answered, so that RDMA has no MAC address to send to. */
public final class AddressCheck implements Check {
    /** Linux asks three times, a second apart, before it gives up. */
    private static final int QUERIES = 3;

    private static final long PERSISTENT_NANOS = 1_500_000_000L;
    private static final int MAX_OPEN = 4096;
    private static final int MAX_REPORTED = 8;

    private static final class Asking {
        FrameCount queries = FrameCount.NONE;
        final AddressQuery first;

        Asking(AddressQuery first) {
            this.first = first;
        }
    }

    private final Ledger ledger;
    private final Surroundings around;
    private final CaptureFacts capture;
    private final Ledger.Tally tally;
    private final Map<HostRoute, Asking> open = new LinkedHashMap<>();

    public AddressCheck(Ledger ledger, Surroundings around, CaptureFacts capture) {
        this.capture = capture;
        tally = ledger.follow(this::tell);
        this.ledger = ledger;
        this.around = around;
    }

    @Override
    public void watch(Bus events) {
        events.on(AddressQuery.class, this::query).on(CaptureEnded.class, ended -> tell());
    }

    private void query(AddressQuery query) {
        HostRoute route = new HostRoute(query.asker, query.target);
        if (query.isAnswer) {
            if (open.remove(route) != null) {
                tally.changed();
            }
            return;
        }
        // A host asks for its own address to announce it, and from none to see whether it is free.
        boolean expectsAnswer = !query.asker.equals(query.target)
                && !query.asker.equals(Address.NONE)
                && !query.asker.equals(Address.ipv4(0));
        if (expectsAnswer && (open.size() < MAX_OPEN || open.containsKey(route))) {
            Asking known = open.computeIfAbsent(route, unused -> new Asking(query));
            known.queries = known.queries.and(query.moment());
            tally.changed();
        }
    }

    private void tell() {
        int unrelated = 0;
        for (Asking asked : open.values()) {
            AddressQuery first = asked.first;
            if (asked.queries.count() < QUERIES || asked.queries.span().nanos() < PERSISTENT_NANOS) {
                continue;
            }
            List<Surroundings.Ends> peers = around.between(first.asker, first.target);
            long lastHeard =
                    peers.stream().mapToLong(ends -> ends.to().lastTime).max().orElse(Long.MIN_VALUE);
            boolean isPeerGone = lastHeard < first.time
                    && peers.stream()
                            .anyMatch(ends -> ends.connection().failure != null
                                    || ends.connection().isUnanswered());
            if (isPeerGone) {
                // A host is asked for only when its neighbour entry has run out, some time after it fell silent.
                long since = Math.max(
                        lastHeard,
                        peers.stream()
                                .mapToLong(ends -> ends.connection().start.time())
                                .min()
                                .orElseThrow());
                ledger.settle(observed(asked, Math.min(since, first.time)), claim(asked, Severity.WARNING));
            } else if (capture.rdmaFrames == 0 && unrelated++ < MAX_REPORTED) {
                // Among other traffic, hosts that look for one that is gone are everyday noise.
                ledger.settle(
                        observed(asked, first.time),
                        claim(asked, 4 * asked.queries.count() >= capture.frames ? Severity.WARNING : Severity.INFO)
                                .seenAs("RDMA_CM_EVENT_ADDR_ERROR, if an RDMA program was asking"));
            }
        }
    }

    private static Observation observed(Asking asked, long since) {
        return Observation.during(since, asked.queries.lastTime())
                .between(asked.first.asker, asked.first.target)
                .frames(asked.queries.first(), asked.queries.last());
    }

    private static Claim claim(Asking asked, Severity severity) {
        AddressQuery first = asked.first;
        Sentence words = Sentence.of("{asker} asked for the MAC address of {target} {queries} in {duration} by "
                        + (first.target.isIpv4() ? "ARP" : "neighbour discovery"))
                .host(first.asker)
                .host(first.target)
                .count(asked.queries.count(), "time")
                .nanos(asked.queries.span().nanos());
        words = first.vlan == Packet.ABSENT
                ? words
                : words.and(" on VLAN {vlan}").number(first.vlan);
        return new Claim(DeliveryRule.ADDRESS_UNRESOLVED, severity, words.and(", and the capture holds no answer"))
                .variant(first.asker + " " + first.target)
                .likely();
    }
}
