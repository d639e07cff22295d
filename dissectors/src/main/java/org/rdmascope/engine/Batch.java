package org.rdmascope.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Mirror;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.transport.copies.CopyFilter;
import org.rdmascope.wire.gen.Codes.CmAttributeName;

/** Frames that were read ahead, with their bytes and what they decoded to. It is filled again and again. */
final class Batch {
    private static final int FRAMES = 512;
    private static final int BYTES = 1 << 18;
    private static final int CACHE_LINE = 64;

    /** One frame, after the blocks that came before it. */
    static final class Slot {
        final Frame frame = new Frame();
        final Dissection dissection;
        List<CustomBlock> blocks = List.of();

        /** Null if decoding failed. The engine then decodes the frame itself, and reports that. */
        Cursor.@Nullable State outcome;

        @Nullable
        Packet packet;

        @Nullable
        Mirror mirror;

        private Slot(Dissection dissection) {
            this.dissection = dissection;
        }
    }

    final Slot[] slots = new Slot[FRAMES];
    int size;
    boolean isLast;
    long firstTimeOfCapture;

    /** Of the frame before its first; at the start of the capture, of the first itself. */
    long timeBefore;

    /** What a listener's deputy has left to do, if one took the frames. */
    @Nullable
    Runnable remainder;

    /** False only from its filling to the end of its decoding. */
    boolean isDecoded = true;

    private final Dissection unrecorded = new Dissection(false);
    private byte[] bytes = new byte[0];
    private int used;

    /** Kept so that the compiler does not drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    /**
     * Reads a little of everything, so that this core fetches it all at once from the one that decoded it, and not piece by
     * piece as the analysis stumbles on it.
     */
    void fetch(CopyFilter copies) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            Frame frame = slots[i].frame;
            sum += frame.number + frame.length + (frame.tap == null ? 0 : 1);
            Packet packet = slots[i].packet;
            if (packet != null) {
                sum += packet.frame + packet.payload.length() + copies.fetch(packet);
                sum += packet instanceof IbPacket ib ? ib.psn + ib.syndrome + fetchMessage(ib) : 0;
            }
        }
        fetched = sum;
    }

    /** Of all payloads, upper protocols mostly read the start of a Send. A set-up's private data is read to its end. */
    private static int fetchMessage(IbPacket packet) {
        boolean isOffer = packet.attribute == CmAttributeName.REQ || packet.attribute == CmAttributeName.REP;
        int parsed = packet.opcode.kind() != OperationKind.SEND
                ? 0
                : isOffer ? packet.payload.captured() : Math.min(CACHE_LINE, packet.payload.captured());
        int sum = parsed == 0 ? 0 : packet.payload.byteAt(parsed - 1);
        for (int at = 0; at < parsed; at += CACHE_LINE) {
            sum += packet.payload.byteAt(at);
        }
        return sum;
    }

    void clear() {
        size = 0;
        used = 0;
    }

    boolean hasRoom() {
        return size < FRAMES && used < BYTES;
    }

    /** Takes a copy of the frame, and the blocks out of their list. */
    void add(Frame frame, List<CustomBlock> blocks, boolean recording) {
        if (used + frame.captured > bytes.length) {
            // The frames before it keep the array that they are in.
            bytes = new byte[Math.max(Math.min(2 * bytes.length, BYTES), used) + Math.max(frame.captured, BYTES / 8)];
        }
        if (slots[size] == null) {
            slots[size] = new Slot(recording ? new Dissection(true) : unrecorded);
        }
        Slot slot = slots[size++];
        frame.copyInto(slot.frame, bytes, used);
        used += frame.captured;
        slot.packet = null;
        if (!blocks.isEmpty() || !slot.blocks.isEmpty()) {
            slot.blocks = List.copyOf(blocks);
            blocks.clear();
        }
    }
}
