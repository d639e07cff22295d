package org.rdmascope.packet.dissection;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window onto bytes, valid only during the call that passes it unless it is {@link #detached()}.
 *
 * @param captured how many of the first bytes are at hand
 * @param length how many there were on the wire
 * @param frame the frame that holds the bytes or, if they were reassembled, that completed them
 * @param frameStart the index in {@code bytes} that the frame's first byte has, or would have
 * @param origin the buffer that the bytes were reassembled in, if they were
 */
@SuppressWarnings("ArrayRecordComponent") // A view: copying the array would defeat it, and nothing compares views.
public record Payload(
        byte[] bytes,
        int offset,
        int captured,
        int length,
        long frame,
        int frameStart,
        @Nullable Reassembly origin) {
    public static final Payload EMPTY = missing(0, 0);

    /** Bytes known to have been sent, of which the capture holds none. */
    public static Payload missing(long frame, int length) {
        return new Payload(new byte[0], 0, 0, length, frame, 0, null);
    }

    public boolean isWhole() {
        return captured == length;
    }

    public int byteAt(int index) {
        return bytes[offset + index] & 0xff;
    }

    /** At most {@code count} bytes, after the first {@code skip}. */
    public Payload slice(int skip, int count) {
        int start = Math.min(skip, length);
        int size = Math.min(count, length - start);
        return new Payload(
                bytes,
                offset + Math.min(start, captured),
                Math.max(0, Math.min(size, captured - start)),
                size,
                frame,
                frameStart,
                origin);
    }

    public Payload from(int skip) {
        return slice(skip, length);
    }

    public boolean startsWith(byte[] prefix) {
        return captured >= prefix.length
                && Arrays.equals(bytes, offset, offset + prefix.length, prefix, 0, prefix.length);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(bytes, offset, offset + captured);
    }

    /** The same bytes in an array of their own, safe to keep. */
    public Payload detached() {
        if (origin == null) {
            return new Payload(toArray(), 0, captured, length, frame, frameStart - offset, null);
        }
        Reassembly copy = new Reassembly(origin.label(), captured);
        copy.append(this);
        return copy.payload();
    }

    /** Where the captured bytes are on the wire. */
    public List<Span> spans() {
        return origin == null
                ? List.of(new Span(frame, offset - frameStart, captured))
                : origin.spans(offset, captured);
    }
}
