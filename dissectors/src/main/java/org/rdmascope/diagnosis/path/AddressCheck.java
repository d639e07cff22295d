package org.rdmascope.diagnosis.path;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.packet.decode.AddressQuery;
import org.rdmascope.packet.decode.Packet;

/** ARP and neighbour discovery that is never answered, so that RDMA has no MAC address to send to. */
public final class AddressCheck implements Check {
    /** Linux asks three times, a second apart, before it gives up. */
    private static final int QUERIES = 3;

    private static final long PERSISTENT_NANOS = 1_500_000_000L;
    private static final int MAX_OPEN = 4096;
    private static final int MAX_REPORTED = 8;

    private static final class Unanswered {
        FrameCount queries = FrameCount.NONE;
        final AddressQuery first;
        long lastTime;

        Unanswered(AddressQuery first) {
            this.first = first;
        }
    }

    private final Findings findings;
    private final Neighbours neighbours;
    private final Map<HostRoute, Unanswered> open = new LinkedHashMap<>();

    public AddressCheck(Findings findings, Neighbours neighbours) {
        this.findings = findings;
        this.neighbours = neighbours;
    }

    @Override
    public void watch(Bus events) {
        events.on(AddressQuery.class, this::query).on(CaptureEnded.class, ended -> finish(ended.capture()));
    }

    private void query(AddressQuery query) {
        HostRoute route = new HostRoute(query.asker, query.target);
        if (query.isAnswer) {
            open.remove(route);
            return;
        }
        // A host asks for its own address to announce it, and from none to see whether it is free.
        boolean expectsAnswer = !query.asker.equals(query.target)
                && !query.asker.equals(Address.NONE)
                && !query.asker.equals(Address.ipv4(0));
        if (expectsAnswer && (open.size() < MAX_OPEN || open.containsKey(route))) {
            Unanswered known = open.computeIfAbsent(route, unused -> new Unanswered(query));
            known.queries = known.queries.and(query.frame);
            known.lastTime = query.time;
        }
    }

    private void finish(CaptureFacts capture) {
        int unrelated = 0;
        for (Unanswered asked : open.values()) {
            AddressQuery first = asked.first;
            if (asked.queries.count() < QUERIES || asked.lastTime - first.time < PERSISTENT_NANOS) {
                continue;
            }
            List<Neighbours.Ends> peers = neighbours.between(first.asker, first.target);
            boolean isPeerGone = peers.stream()
                            .anyMatch(ends -> ends.connection().failure != null
                                    || ends.connection().state == ConnectionState.UNANSWERED)
                    && peers.stream().allMatch(ends -> ends.to().lastTime < first.time);
            if (isPeerGone || (capture.rdmaFrames == 0 && unrelated++ < MAX_REPORTED)) {
                Sentence words = Sentence.of("{asker} asked for the MAC address of {target} {queries} in {duration} by "
                                + (first.target.isIpv4() ? "ARP" : "neighbour discovery"))
                        .host(first.asker)
                        .host(first.target)
                        .count(asked.queries.count(), "time")
                        .nanos(asked.lastTime - first.time);
                words = (first.vlan == Packet.ABSENT
                                ? words
                                : words.and(" on VLAN {vlan}").number(first.vlan))
                        .and(", and the capture holds no answer");
                // Among other traffic, hosts that look for one that is gone are everyday noise.
                boolean matters = isPeerGone || 4 * asked.queries.count() >= capture.frames;
                findings.raise(new Claim(PathRule.ADDRESS_UNRESOLVED, matters ? Severity.WARNING : Severity.INFO, words)
                        .between(first.asker, first.target)
                        .variant(first.asker + " " + first.target)
                        .frames(asked.queries.first(), asked.queries.last())
                        .seenAs(isPeerGone ? null : "RDMA_CM_EVENT_ADDR_ERROR, if an RDMA program was asking")
                        .likely());
            }
        }
    }
}
