package org.rdmascope.browse.plot;

import java.nio.ByteBuffer;
import java.util.List;
import org.rdmascope.model.Side;

/** One sample. A scan fills the same object again and again. */
final class Point {
    static final int WORDS = 4;
    static final long NO_VALUE = -1;
    private static final int MAX_EXTRA = (1 << 28) - 1;
    private static final List<Plot.Mark> MARKS = List.of(Plot.Mark.values());

    long time;
    long frame;
    long value;
    int connection;

    /** Who sent the packet or command, or who reads. */
    Side side = Side.ACTIVE;

    /** Whether the value is in the sequence of the other side, as a response's PSN is. */
    boolean answers;

    Plot.Mark mark = Plot.Mark.NONE;

    /** A packet's length, or one more than the limit on reads. */
    int extra;

    void write(long[] words) {
        words[0] = time;
        words[1] = frame;
        words[2] = value;
        long tag = (long) Math.min(extra, MAX_EXTRA) << 4
                | (long) MARKS.indexOf(mark) << 2
                | (answers ? 2 : 0)
                | (side == Side.ACTIVE ? 0 : 1);
        words[3] = (long) connection << 32 | tag;
    }

    static int connectionAt(ByteBuffer in, int start) {
        return in.getInt(start + (WORDS - 1) * Long.BYTES);
    }

    void read(ByteBuffer in) {
        time = in.getLong();
        frame = in.getLong();
        value = in.getLong();
        connection = in.getInt();
        int tag = in.getInt();
        side = (tag & 1) == 0 ? Side.ACTIVE : Side.PASSIVE;
        answers = (tag & 2) != 0;
        mark = MARKS.get(tag >>> 2 & 3);
        extra = tag >>> 4;
    }
}
