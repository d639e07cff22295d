package org.rdmascope.transport.copies;

import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpOptions;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.wire.gen.Codes.AethKind;
import org.rdmascope.wire.gen.Internet;

/**
 * Tells copies that the network made from those of a mirror, by the receiver's reaction. A receiver that gets a request twice
 * answers twice, and TCP reports the second with a D-SACK. A mirror's copy reaches nobody.
 */
public final class CopyWitness {
    private static final int MOST_ROUTES = 4096;

    /** A receiver reacts within this time, and a resend this long ago may be what it reacts to. */
    private static final long REACTION_NANOS = 1_000_000_000;

    /** Receivers may answer several packets at once, but an odd repeat among many copies shows nothing. */
    private static final int COPIES_PER_REACTION = 8;

    /** So many requests that are each seen once show that the capture does not double their sender. */
    private static final int SINGLES = 4;

    private static final int RECENT = 8;

    /** How often the receiver showed that it got a copy, and the first frame in which it did. */
    public record Proof(long reactions, long frame, boolean isBySack) {}

    /** The copies of one sender on one connection, and what its receiver has sent since the first. */
    private static final class Watch {
        final long[] answers = new long[RECENT];
        final int[] identifications = new int[RECENT];
        int answerCount;
        long asking;
        long lastCopyTime;

        /** The packets that the sender has lately sent again, each of which accounts for one reaction. Unknown at first. */
        long resent = Integer.MAX_VALUE;

        FrameCount reactions = FrameCount.NONE;
        long receiversRequests;
        long receiversLastRequest = -1;
        boolean isReceiverDoubled;

        boolean proves() {
            return reactions.any() && COPIES_PER_REACTION * reactions.count() >= asking;
        }
    }

    private final IdentityHashMap<Endpoint, Watch> watches = new IdentityHashMap<>();

    /** A connection with too few packets to show it shares the fate of the others on its route. */
    private final Map<HostRoute, Proof> proven = new LinkedHashMap<>();

    private final Cursor options = new Cursor();
    private final Dissection unrecorded = new Dissection(false);

    public void accept(Passage passage) {
        Packet packet = passage.packet;
        Connection connection = passage.connection;
        if ((!packet.isCopy && watches.isEmpty()) || connection == null || !connection.service.isReliable()) {
            return;
        }
        Endpoint sender = connection.end(passage.sender);
        Endpoint peer = connection.end(passage.sender.peer());
        Watch own = packet.isCopy ? watches.computeIfAbsent(sender, unused -> new Watch()) : watches.get(sender);
        if (own != null && passage.kind == FrameKind.REQUEST) {
            own.resent += passage.arrival == Passage.Arrival.RESENT ? 1 : 0;
            if (packet.isCopy) {
                own.lastCopyTime = packet.time;
                own.asking += packet instanceof IbPacket ib && !ib.opcode.last() && !ib.acknowledgeRequested ? 0 : 1;
            }
        }
        Watch watch = watches.get(peer);
        if (watch == null) {
            return;
        }
        if (passage.kind == FrameKind.REQUEST) {
            watch.receiversRequests++;
            watch.isReceiverDoubled |= packet.isCopy || passage.sequence == watch.receiversLastRequest;
            watch.receiversLastRequest = passage.sequence;
        }
        boolean reacts = !packet.isCopy
                && (packet instanceof IbPacket ib ? answersAgain(watch, ib) : reportsDuplicate((TcpSegment) packet));
        watch.resent = peer.lastResentTime < packet.time - REACTION_NANOS ? 0 : watch.resent;
        if (reacts && watch.resent > 0) {
            watch.resent--;
        } else if (reacts
                && watch.asking > watch.reactions.count()
                && packet.time - watch.lastCopyTime <= REACTION_NANOS) {
            watch.reactions = watch.reactions.and(packet.moment());
        }
    }

    private static boolean answersAgain(Watch watch, IbPacket packet) {
        Opcode opcode = packet.opcode;
        if (!opcode.isResponse()
                || (opcode.role() == Opcode.Role.READ_RESPONSE && !opcode.first())
                || !packet.headersWhole
                || packet.syndromeKind() != AethKind.ACK) {
            return false;
        }
        // With the syndrome, since a receiver also repeats an ACK to announce new credits.
        long answer = 1L << 48 | (long) packet.psn << 24 | opcode.value() << 16 | (packet.syndrome & 0xff);
        for (int i = 0; i < RECENT; i++) {
            if (watch.answers[i] == answer) {
                return watch.identifications[i] != packet.identification
                        || (watch.receiversRequests >= SINGLES && !watch.isReceiverDoubled);
            }
        }
        watch.answers[watch.answerCount] = answer;
        watch.identifications[watch.answerCount] = packet.identification;
        watch.answerCount = (watch.answerCount + 1) % RECENT;
        return false;
    }

    /** RFC 2883: the first block lies below the acknowledgment, or inside the second. */
    private boolean reportsDuplicate(TcpSegment segment) {
        List<Internet.TcpSackBlock> blocks = TcpOptions.sacks(options.reset(segment.options, unrecorded));
        if (blocks.isEmpty()) {
            return false;
        }
        int left = (int) blocks.get(0).leftEdge();
        int right = (int) blocks.get(0).rightEdge();
        return right - segment.acknowledgment <= 0
                || (blocks.size() > 1
                        && left - (int) blocks.get(1).leftEdge() >= 0
                        && right - (int) blocks.get(1).rightEdge() <= 0);
    }

    /** Null unless the receiver has shown that this side's copies reach it. */
    public @Nullable Proof proof(Connection connection, Side sender) {
        Watch watch = watches.get(connection.end(sender));
        if (watch == null) {
            return null;
        }
        HostRoute route = new HostRoute(connection.end(sender).address, connection.end(sender.peer()).address);
        if (!watch.proves()) {
            return watch.asking < COPIES_PER_REACTION ? proven.get(route) : null;
        }
        Proof proof = new Proof(watch.reactions.count(), watch.reactions.first(), connection.transport.isByteStream());
        proven.put(route, proof);
        if (proven.size() > MOST_ROUTES) {
            proven.remove(proven.keySet().iterator().next());
        }
        return proof;
    }

    public void forget(Connection connection) {
        if (!watches.isEmpty()) {
            watches.remove(connection.active);
            watches.remove(connection.passive);
        }
    }
}
