package org.rdmascope.output.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.store.StoreReader;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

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
    private final FieldReader setup = FieldReader.of(Fields.RDMA_SETUP);
    private final FieldReader resent = FieldReader.of(Fields.RDMA_RETRANSMISSION);
    private final FieldReader finding = FieldReader.of(Fields.RDMA_FINDING);
    private final FieldReader operation = FieldReader.of(Fields.RDMA_OP);
    private final FieldReader opcode = reader("infiniband.bth.opcode");
    private final FieldReader syndrome = reader("infiniband.aeth.syndrome.opcode");
    private final FieldReader management = reader("infiniband.mad.attributeid");
    private final FieldReader lastSegment = reader("iwarp_ddp.last_flag");
    private final FieldReader tcpLength = reader("tcp.len");
    private final List<FieldReader> refusalFlags = List.of(
            reader("tcp.flags.reset"),
            reader("iwarp_mpa.rej_flag"),
            reader("iwarp_rdma.terminate"),
            reader("infiniband.cm.rej.reason"));

    /** {@code frames} is how many the store holds. */
    public SequenceDiagram(StoreReader store, long frames, int connection) {
        this.store = store;
        this.frames = frames;
        this.connection = connection;
    }

    private static FieldReader reader(String name) {
        return FieldReader.of(FieldNames.get(name));
    }

    /** At most {@code most} arrows, from the frames {@code first} to {@code last}. */
    public List<Arrow> between(long first, long last, int most) throws IOException {
        List<Arrow> arrows = new ArrayList<>();
        append(arrows, range(first, last), most, false);
        return arrows;
    }

    /** From these frames, which are in order. Those of other connections are passed over. */
    public List<Arrow> of(LongStream numbers) throws IOException {
        List<Arrow> arrows = new ArrayList<>();
        append(arrows, numbers, Integer.MAX_VALUE, false);
        return arrows;
    }

    private LongStream range(long first, long last) {
        return LongStream.rangeClosed(Math.max(1, first), Math.min(last, frames));
    }

    /** The neighbourhood of each of these frames, which are in order. */
    public List<Arrow> around(List<Long> evidence) throws IOException {
        List<Arrow> arrows = new ArrayList<>();
        long shownUpTo = 0;
        for (long frame : evidence) {
            long first = Math.max(shownUpTo + 1, neighbour(frame, -1, FRAMES_BEFORE));
            long last = neighbour(frame, 1, FRAMES_AFTER);
            append(arrows, range(first, last), Integer.MAX_VALUE, shownUpTo > 0 && neighbour(shownUpTo, 1, 1) < first);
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

    private void append(List<Arrow> arrows, LongStream numbers, int most, boolean afterSkip) throws IOException {
        // For each side, the arrow of a message that has not ended yet.
        Map<Side, Integer> unfinished = new EnumMap<>(Side.class);
        boolean skipped = afterSkip;
        for (PrimitiveIterator.OfLong next = numbers.iterator(); next.hasNext(); ) {
            long number = next.nextLong();
            DissectedFrame packet = store.read(number);
            if (first(connectionId, packet) != connection) {
                continue;
            }
            Side from = first(side, packet) == 0 ? Side.ACTIVE : Side.PASSIVE;
            Kind kind = kind(packet);
            boolean marked = finding.read(packet).count() > 0;
            Integer open = continues(packet) ? unfinished.get(from) : null;
            int index = open != null && arrows.get(open).kind() == kind ? open : arrows.size();
            if (index < arrows.size()) {
                Arrow start = arrows.get(index);
                // The upper protocol is decoded where its message ends, and an FPDU where its last byte is.
                boolean namesMessage = first(opcode, packet) >= 0
                        ? operation.text(packet).equals("send")
                        : operation.read(packet).count() > 0;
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
            } else if (index == most) {
                return;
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
            }
            if (kind == Kind.MESSAGE || kind == Kind.RETRANSMISSION) {
                unfinished.compute(from, (unused, earlier) -> ends(packet) ? null : index);
            }
        }
    }

    private Kind kind(DissectedFrame packet) {
        boolean refuses = first(syndrome, packet) > 0 && !isLongDcAnswer(packet);
        for (FieldReader flag : refusalFlags) {
            refuses |= first(flag, packet) > 0;
        }
        if (refuses) {
            return Kind.REFUSAL;
        }
        if (resent.read(packet).count() > 0) {
            return Kind.RETRANSMISSION;
        }
        if (setup.read(packet).count() > 0 || management.read(packet).count() > 0) {
            return Kind.SETUP;
        }
        long code = first(opcode, packet);
        boolean bare = code >= 0 ? Opcode.of((int) code).role() == Opcode.Role.ACK : first(tcpLength, packet) == 0;
        return bare ? Kind.ACKNOWLEDGMENT : Kind.MESSAGE;
    }

    /** It has a NAK's syndrome, and accepts the connect. */
    public static boolean isLongDcAnswer(DissectedFrame packet) {
        Dissection items = packet.dissection();
        return IntStream.range(0, items.size())
                .anyMatch(item -> items.isHeader(item) && items.header(item) == Headers.DC_LONG_ACCEPT);
    }

    private boolean continues(DissectedFrame packet) {
        long code = first(opcode, packet);
        return code >= 0 ? !Opcode.of((int) code).first() : first(tcpLength, packet) > 0;
    }

    private boolean ends(DissectedFrame packet) {
        long code = first(opcode, packet);
        if (code >= 0) {
            return Opcode.of((int) code).last();
        }
        Values flags = lastSegment.read(packet);
        return IntStream.range(0, flags.count()).anyMatch(i -> flags.number(i) == 1);
    }

    /** -1 if the frame lacks the field. */
    private static long first(FieldReader field, DissectedFrame packet) {
        Values values = field.read(packet);
        return values.count() == 0 ? -1 : values.number(0);
    }
}
