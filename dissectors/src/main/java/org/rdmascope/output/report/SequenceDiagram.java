package org.rdmascope.output.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Side;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.store.StoreReader;
import org.rdmascope.wire.gen.Fields;

/** The packets of one connection as arrows between its two sides, with the packets of a message folded into one. */
public final class SequenceDiagram {
    /** How far to look, each way, for a connection's neighbouring frames among those of others. */
    private static final int SEARCH_FRAMES = 5000;

    private static final int FRAMES_BEFORE = 8;
    private static final int FRAMES_AFTER = 4;

    public enum Kind {
        SETUP,
        MESSAGE,
        ACKNOWLEDGMENT,
        RETRANSMISSION,
        /** A NAK, a Terminate, a rejection or a reset. */
        REFUSAL
    }

    /**
     * One message, or one packet that is no part of a message.
     *
     * @param label may quote packets
     * @param sinceFirst nanoseconds since the first frame of the capture
     * @param afterSkip whether frames of the connection were left out before it
     */
    public record Arrow(
            Side from,
            Kind kind,
            String label,
            long firstFrame,
            long lastFrame,
            int packets,
            long sinceFirst,
            boolean hasFinding,
            boolean afterSkip) {}

    private final StoreReader store;
    private final long frames;
    private final int connection;
    private final Columns columns = new Columns();
    private final FieldReader connectionId = FieldReader.of(Fields.RDMA_CONNECTION);
    private final FieldReader side = FieldReader.of(Fields.RDMA_SIDE);

    private final FieldReader resent = FieldReader.of(Fields.RDMA_RETRANSMISSION);
    private final FieldReader finding = FieldReader.of(Fields.RDMA_FINDING);
    private final FieldReader operation = FieldReader.of(Fields.RDMA_OP);
    private final FieldReader frameKind = FieldReader.of(Fields.RDMA_KIND);
    private final FieldReader continues = FieldReader.of(Fields.RDMA_CONTINUES);
    private final FieldReader lastOfMessage = FieldReader.of(Fields.RDMA_LAST);

    /** {@code frames} is how many the store holds. */
    public SequenceDiagram(StoreReader store, long frames, int connection) {
        this.store = store;
        this.frames = frames;
        this.connection = connection;
    }

    /** From these frames, which are in order. Those of other connections are passed over, and those not shown only end messages. */
    public List<Arrow> of(LongStream numbers, LongPredicate shown) throws IOException {
        List<Arrow> arrows = new ArrayList<>();
        append(arrows, numbers, shown, false);
        return arrows;
    }

    private LongStream range(long from, long to) {
        return LongStream.rangeClosed(Math.max(1, from), Math.min(to, frames));
    }

    /** The neighbourhood of each of these frames, which are in order. */
    public List<Arrow> around(List<Long> evidence) throws IOException {
        List<Arrow> arrows = new ArrayList<>();
        long shownUpTo = 0;
        for (long frame : evidence) {
            long first = Math.max(shownUpTo + 1, neighbour(frame, -1, FRAMES_BEFORE));
            long last = neighbour(frame, 1, FRAMES_AFTER);
            append(arrows, range(first, last), any -> true, shownUpTo > 0 && neighbour(shownUpTo, 1, 1) < first);
            shownUpTo = Math.max(shownUpTo, last);
        }
        return arrows;
    }

    private long neighbour(long frame, int direction, int count) throws IOException {
        long found = frame;
        int left = count;
        for (long at = frame + direction;
                left > 0 && at >= 1 && at <= frames && Math.abs(at - frame) <= SEARCH_FRAMES;
                at += direction) {
            if (first(connectionId, store.read(at)) == connection) {
                found = at;
                left--;
            }
        }
        return found;
    }

    private void append(List<Arrow> arrows, LongStream numbers, LongPredicate shown, boolean afterSkip)
            throws IOException {
        // For each side, the arrow of a message that has not ended yet.
        Map<Side, Integer> unfinished = new EnumMap<>(Side.class);
        // The sides whose unfinished message showed its operation in its first packet.
        Set<Side> begun = EnumSet.noneOf(Side.class);
        boolean skipped = afterSkip;
        for (PrimitiveIterator.OfLong next = numbers.iterator(); next.hasNext(); ) {
            long number = next.nextLong();
            DissectedFrame packet = store.read(number);
            if (first(connectionId, packet) != connection) {
                continue;
            }
            Side from = first(side, packet) == 0 ? Side.ACTIVE : Side.PASSIVE;
            Kind kind = kind(packet);
            if (!shown.test(number)) {
                if (kind != Kind.ACKNOWLEDGMENT && ends(packet)) {
                    unfinished.remove(from);
                }
                continue;
            }
            boolean marked = finding.read(packet).count() > 0;
            Integer open = continues.read(packet).count() > 0 ? unfinished.get(from) : null;
            int index = open != null && arrows.get(open).kind() == kind ? open : arrows.size();
            if (index < arrows.size()) {
                Arrow start = arrows.get(index);
                // The upper protocol is decoded where its message ends, and an FPDU where its last byte is.
                boolean namesMessage = operation.text(packet).contains("send")
                        || (operation.read(packet).count() > 0 && !begun.contains(from));
                String label =
                        namesMessage && ends(packet) ? columns.row(packet).info() : start.label();
                arrows.set(
                        index,
                        new Arrow(
                                from,
                                kind,
                                label,
                                start.firstFrame(),
                                number,
                                start.packets() + 1,
                                start.sinceFirst(),
                                marked || start.hasFinding(),
                                start.afterSkip()));
            } else {
                arrows.add(new Arrow(
                        from,
                        kind,
                        columns.row(packet).info(),
                        number,
                        number,
                        1,
                        packet.sinceFirst(),
                        marked,
                        skipped));
                skipped = false;
                begun.remove(from);
                if (operation.read(packet).count() > 0) {
                    begun.add(from);
                }
            }
            if (kind == Kind.MESSAGE || kind == Kind.RETRANSMISSION) {
                unfinished.compute(from, (unused, earlier) -> ends(packet) ? null : index);
            }
        }
    }

    private Kind kind(DissectedFrame packet) {
        FrameKind noted = FrameKind.numbered(Math.max(0, first(frameKind, packet)));
        if (noted.objects()) {
            return Kind.REFUSAL;
        }
        if (resent.read(packet).count() > 0) {
            return Kind.RETRANSMISSION;
        }
        return noted == FrameKind.SETUP ? Kind.SETUP : noted == FrameKind.ACK ? Kind.ACKNOWLEDGMENT : Kind.MESSAGE;
    }

    private boolean ends(DissectedFrame packet) {
        return lastOfMessage.read(packet).count() > 0;
    }

    /** -1 if the frame lacks the field. */
    private static long first(FieldReader field, DissectedFrame packet) {
        Values values = field.read(packet);
        return values.count() == 0 ? -1 : values.number(0);
    }
}
