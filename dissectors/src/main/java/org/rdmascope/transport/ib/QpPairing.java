package org.rdmascope.transport.ib;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.transport.StatedPairs;
import org.rdmascope.transport.Tracker;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.wire.gen.Codes.AethKind;

/**
 * Finds the two directions of a connection whose set-up is not in the capture: responses on one carry the PSNs of requests
 * on the other. Many QPs may start at the same PSN, so each response only narrows the suspects. The UDP source port
 * breaks ties, and those that are left stay unpaired.
 */
public final class QpPairing {

    private static final int MATCHES_NEEDED = 2;

    /** A response may name a request that the capture missed, or holds just after it. */
    private static final int NEAR = 256;

    private static final int RESTART_DISTANCE = 1 << 20;

    /** A direction whose partner is being looked for. */
    public final class Search implements Tracker.Wait {
        final DirectionKey key;

        @Nullable
        Search partner;

        /** The other direction, as the receiver's host states it. */
        private @Nullable DirectionKey stated;

        final Foresight foresight = new Foresight();
        long firstRequestFrame = Long.MAX_VALUE;
        private int port;
        private boolean expired;
        private long low;
        private long high;
        private boolean asksForData;
        private long responses;
        private int matches;
        private List<Search> suspects = List.of();

        private Search(DirectionKey key) {
            this.key = key;
        }

        @Override
        public boolean isOver() {
            return partner != null || expired;
        }

        /** Stops waiting, and takes a single match for enough. */
        @Override
        public void expire() {
            expired = true;
            conclude(1);
            Search other = stated == null ? null : searches.get(stated);
            if (other != null && isFree() && other.isFree()) {
                partner = other;
                other.partner = this;
            }
        }

        /** Whether no packet speaks for a partner. */
        private boolean isFree() {
            return partner == null && suspects.isEmpty();
        }

        private boolean isStatedWith(Search other) {
            return other.key.equals(stated) || key.equals(other.stated);
        }

        /** Whether it answers one of several directions, which all have their rows already. */
        boolean isTied() {
            return partner == null && suspects.size() > 1;
        }

        private boolean hasRequests() {
            return firstRequestFrame != Long.MAX_VALUE;
        }

        private boolean fits(IbPacket response, int slack) {
            long position = Psn.unwrap(high, response.psn);
            boolean rightKind = asksForData || slack > 0 || response.opcode.role() == Opcode.Role.ACK;
            return partner == null && rightKind && position >= low - slack && position <= high + slack;
        }

        private void conclude(int needed) {
            if (partner != null || suspects.isEmpty()) {
                return;
            }
            suspects.removeIf(suspect -> suspect.partner != null);
            if (suspects.size() == 1 && matches >= needed) {
                partner = suspects.get(0);
                partner.partner = this;
                suspects = List.of();
            }
        }
    }

    private final Map<DirectionKey, Search> searches = new LinkedHashMap<>();

    /** The most recent unpaired directions with requests, by their two hosts. */
    private final Map<DirectionKey, Set<Search>> requesters = new HashMap<>();

    /** The pairs of hosts that have had more requesters than are kept. */
    private final Set<DirectionKey> crowded = new HashSet<>();

    private final Budget budget;
    private final Budget mostSuspects;

    private final StatedPairs hosts;

    QpPairing(Budgets budgets, StatedPairs hosts) {
        this.hosts = hosts;
        budget = budgets.unpaired;
        mostSuspects = budgets.pairingSuspects;
    }

    Search observe(IbPacket packet, DirectionKey key) {
        Search search = searches.get(key);
        boolean isRequest = packet.opcode.role() == Opcode.Role.REQUEST;
        if (search == null
                || (isRequest
                        && search.hasRequests()
                        && Math.abs(Psn.distance(search.high, packet.psn)) > RESTART_DISTANCE)) {
            search = begin(key, packet.frame);
        }
        search.port = packet.sourcePort;
        if (search.partner == null && search.stated == null) {
            int qp = hosts.partnerOf(packet.destination, packet.destinationQp, packet.source, packet.time);
            search.stated = qp == StatedPairs.NONE ? null : DirectionKey.against(packet, qp);
        }
        if (search.partner == null && isRequest) {
            request(search, packet);
        } else if (search.partner == null) {
            response(search, packet);
        }
        return search;
    }

    private Search begin(DirectionKey key, long frame) {
        drop(key);
        budget.take(1);
        if (budget.isExceeded()) {
            budget.reachedIn(frame);
            drop(searches.keySet().iterator().next());
        }
        Search search = new Search(key);
        searches.put(key, search);
        return search;
    }

    private void request(Search search, IbPacket packet) {
        if (!search.hasRequests()) {
            search.firstRequestFrame = packet.frame;
            search.low = packet.psn;
            search.high = packet.psn;
            Set<Search> between = requesters.computeIfAbsent(
                    hosts(packet.source, packet.destination), unused -> new LinkedHashSet<>());
            between.add(search);
            if (between.size() > mostSuspects.limit()) {
                crowded.add(hosts(packet.source, packet.destination));
                between.remove(between.iterator().next());
            }
        }
        OperationKind kind = packet.opcode.kind();
        long span = kind == OperationKind.READ ? Psn.span(packet.messageLength, Psn.SMALLEST_MTU) : 1;
        search.high = Math.max(search.high, Psn.unwrap(search.high, packet.psn) + span - 1);
        search.asksForData |= kind.needsResponse();
        search.low = Math.min(search.low, Psn.unwrap(search.high, packet.psn));
        search.foresight.request(packet.psn);
    }

    private void response(Search search, IbPacket packet) {
        // Most responses of a direction that nothing fits are skipped, so that a one-way capture stays fast.
        if (++search.responses > 64 && search.responses % 64 != 0) {
            return;
        }
        List<Search> fitting = fitting(search, search.suspects, packet, 0);
        if (fitting.isEmpty()) {
            Collection<Search> all = search.suspects.isEmpty()
                    ? requesters.getOrDefault(hosts(packet.destination, packet.source), Set.of())
                    : search.suspects;
            fitting = fitting(search, all, packet, 0);
            if (fitting.isEmpty()) {
                fitting = fitting(search, all, packet, NEAR);
            }
        }
        if (fitting.stream().anyMatch(search::isStatedWith)) {
            fitting.removeIf(suspect -> !search.isStatedWith(suspect));
            search.matches = MATCHES_NEEDED;
        }
        if (fitting.isEmpty() && search.suspects.isEmpty()) {
            fitting = atOdds(search, packet);
            if (crowded.contains(hosts(packet.destination, packet.source))) {
                mostSuspects.reachedIn(packet.frame);
            }
        }
        if (fitting.size() > 1) {
            fitting = byPort(search, fitting);
        }
        if (!fitting.isEmpty()) {
            search.suspects = fitting;
            search.matches++;
        }
        fitting.forEach(suspect -> suspect.foresight.answered());
        search.conclude(search.expired ? 1 : MATCHES_NEEDED);
    }

    /** Ends that disagree about their PSNs share none. Then the requester repeats itself, or the response objects. */
    private List<Search> atOdds(Search responder, IbPacket response) {
        List<Search> troubled = new ArrayList<>();
        for (Search suspect : requesters.getOrDefault(hosts(response.destination, response.source), Set.of())) {
            boolean inTrouble = response.syndromeKind() != AethKind.ACK || suspect.foresight.wentBack();
            if (suspect != responder && suspect.partner == null && !suspect.foresight.isAnswered() && inTrouble) {
                troubled.add(suspect);
            }
        }
        return troubled;
    }

    /** Linux derives the port from both QP numbers, and many adapters at least use one port in both directions. */
    private static List<Search> byPort(Search responder, List<Search> suspects) {
        List<Search> derived = new ArrayList<>();
        List<Search> shared = new ArrayList<>();
        for (Search suspect : suspects) {
            if (suspect.port == responder.port) {
                shared.add(suspect);
                if (suspect.port == linuxPort(suspect.key.number(), responder.key.number())) {
                    derived.add(suspect);
                }
            }
        }
        return !derived.isEmpty() ? derived : !shared.isEmpty() ? shared : suspects;
    }

    static int linuxPort(long qp, long peerQp) {
        long label = qp * peerQp;
        label ^= label >>> 20;
        label ^= label >>> 40;
        return (int) ((label & 0x3fff) ^ (label >>> 14 & 0x3f)) | 0xc000;
    }

    private static List<Search> fitting(Search responder, Collection<Search> suspects, IbPacket response, int slack) {
        List<Search> fitting = new ArrayList<>();
        for (Search suspect : suspects) {
            if (suspect != responder && suspect.fits(response, slack)) {
                fitting.add(suspect);
            }
        }
        return fitting;
    }

    @Nullable
    Search find(DirectionKey key) {
        return searches.get(key);
    }

    /** Forgets a direction, once its connection is known or its number is used again. */
    void drop(DirectionKey key) {
        Search search = searches.remove(key);
        budget.release(search == null ? 0 : 1);
        DirectionKey hosts = hosts(key.source(), key.destination());
        Set<Search> between = search == null ? null : requesters.get(hosts);
        if (between != null && between.remove(search) && between.isEmpty()) {
            requesters.remove(hosts);
            crowded.remove(hosts);
        }
    }

    private static DirectionKey hosts(Address requester, Address responder) {
        return new DirectionKey(requester, responder, 0);
    }
}
