package org.rdmascope.grammar.stream;

import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;

/** What a grammar has done with one message, and how much more it may do. */
public final class Tally {
    /** With the frame's own, these stay below what a dissection holds. */
    private static final int MOST_FIELDS = 60_000;

    private static final int FIELDS_OF_ANY_MESSAGE = 1000;
    private static final int MOST_BYTES = 16 << 20;

    /**
     * The start or the end of a member.
     *
     * @param bitsLeft how many bits before {@code position} are still unread
     * @param number the last that was noted
     * @param elements at the end of an element, the size of its list
     */
    public record Mark(Payload bytes, int position, int bitsLeft, long number, int elements) {
        /** The bytes from here to a later mark, or to the end of the stream. */
        public Payload until(@Nullable Mark end, boolean startsWithBits) {
            int first = position - (startsWithBits ? (bitsLeft + 7) / Byte.SIZE : 0);
            return bytes.slice(first, Math.max(0, (end == null ? bytes.length() : end.position) - first));
        }
    }

    private final List<Mark> marks = new ArrayList<>();
    private final long frame;
    private int mostFields = FIELDS_OF_ANY_MESSAGE;
    private long bytesRead;
    private boolean hasRunAway;
    private boolean isCut;
    private long number;

    /** The last run of bytes that was read, of which the grammar may next make a stream. */
    Payload lastRun = Payload.EMPTY;

    Tally(Payload message) {
        frame = message.frame();
        allowFor(message.captured());
    }

    /** A field for each bit, which no real protocol exceeds. */
    private void allowFor(int bytes) {
        mostFields = (int) Math.min(MOST_FIELDS, mostFields + (long) Byte.SIZE * bytes);
    }

    public int mostFields() {
        return mostFields;
    }

    public static RuntimeException tooManyFields() {
        return new IllegalStateException("the grammar runs away: it reads too many fields");
    }

    void note(long value) {
        number = value;
    }

    int add(Payload bytes, int position, int bitsLeft, int elements) {
        if (marks.size() >= 2 * mostFields) {
            hasRunAway = true;
            throw tooManyFields();
        }
        marks.add(new Mark(bytes, position, bitsLeft, number, elements));
        return marks.size() - 1;
    }

    public Mark mark(int index) {
        return marks.get(index);
    }

    int bytesLeft() {
        return (int) Math.max(0, MOST_BYTES - bytesRead);
    }

    void countBytes(int count) {
        bytesRead += count;
        if (bytesRead > MOST_BYTES) {
            hasRunAway = true;
            throw new IllegalStateException("the grammar runs away: it reads more than 16 MiB");
        }
    }

    public boolean hasRunAway() {
        return hasRunAway;
    }

    void cut() {
        isCut = true;
    }

    /** Whether the grammar has asked for bytes that were sent and not captured. */
    public boolean isCut() {
        return isCut;
    }

    /** Whether a failure that has just happened is the capture's fault, and not the message's. */
    public boolean blamesCapture(Throwable failure) {
        if (isCut
                || marks.isEmpty()
                || !(failure instanceof BufferUnderflowException)
                || failure instanceof PastTheEnd) {
            return isCut;
        }
        return !marks.get(marks.size() - 1).bytes().isWhole();
    }

    /** The bytes as a part of the place that they were read from or, if they were processed, as a source of their own. */
    public Payload locate(byte[] bytes, @Nullable Payload place, String name) {
        if (place != null && place.startsWith(bytes)) {
            return bytes.length == place.captured() ? place : place.slice(0, bytes.length);
        }
        allowFor(bytes.length);
        return Reassembly.derived(name, bytes, frame);
    }

    /** A read past the end of what was sent. */
    static final class PastTheEnd extends BufferUnderflowException {
        private static final long serialVersionUID = 1;
    }
}
