package org.rdmascope.protocol.tcp;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Obstacle;

/**
 * Hands a reader the few bytes that it asks for from one direction of a TCP connection, and keeps nothing else. When the capture
 * lacks them, or the reader asks for no more, it offers each later segment as the possible start of a message.
 */
final class Excerpts {
    static final int LARGEST = 2048;

    private static final byte[] NONE = new byte[0];

    interface Step {
        /** {@code position} is that of the cursor's first byte in the stream. */
        void read(Cursor in, long position);
    }

    final Address sender;

    private final FrameNotes notes;
    private int headerSize;
    private @Nullable Step header;
    private @Nullable Step step;
    private long wanted;
    private int size;
    private byte[] held = NONE;
    private int filled;
    private boolean isStarted;
    private int nextSequence;
    private long next;
    private long frame;
    private boolean hasLostTrack;

    Excerpts(FrameNotes notes, Address sender) {
        this.notes = notes;
        this.sender = sender;
    }

    /** Says how to read the start of each message. */
    void messages(int sizeOfHeader, Step readHeader) {
        headerSize = sizeOfHeader;
        header = readHeader;
    }

    void nextMessageAt(long position) {
        if (header != null) {
            expect(position, headerSize, header);
        }
    }

    void expect(long position, int count, Step then) {
        wanted = position;
        size = Math.min(count, LARGEST);
        step = then;
        held = NONE;
        filled = 0;
    }

    /** Whether a message may have passed unread. */
    boolean hasLostTrack() {
        return hasLostTrack;
    }

    Obstacle obstacle(Obstacle.Kind kind, String detail) {
        return new Obstacle(kind, sender, frame, detail, List.of());
    }

    long frame() {
        return frame;
    }

    /** Returns how many of its bytes are new. */
    int accept(TcpSegment segment) {
        Payload payload = segment.payload;
        long start = isStarted ? next + (segment.sequence - nextSequence) : 0;
        long end = start + payload.length();
        if (end <= next) {
            return 0;
        }
        int fresh = (int) (end - Math.max(start, next));
        frame = segment.frame;
        if (step == null || wanted + filled < start) {
            hasLostTrack |= isStarted;
            nextMessageAt(start);
        }
        isStarted = true;
        next = end;
        nextSequence = segment.sequence + payload.length();
        while (step != null && wanted + filled < end) {
            collect(step, payload, start);
        }
        return fresh;
    }

    private void collect(Step then, Payload payload, long start) {
        long from = wanted + filled - start;
        Payload part = payload.slice((int) Math.max(0, from), size - filled);
        if (from < 0 || !part.isWhole()) {
            step = null;
            hasLostTrack = true;
            return;
        }
        if (part.length() < size) {
            held = filled == 0 ? new byte[size] : held;
            System.arraycopy(part.bytes(), part.offset(), held, filled, part.length());
            filled += part.length();
            if (filled < size) {
                return;
            }
            part = new Payload(held, 0, size, size, frame, 0, null);
        }
        step = null;
        held = NONE;
        then.read(notes.probe(part), wanted);
    }
}
