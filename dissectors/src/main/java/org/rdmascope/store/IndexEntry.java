package org.rdmascope.store;

import java.nio.ByteBuffer;
import org.rdmascope.source.Frame;

/** The layout of a frame's row in the index. */
final class IndexEntry {
    static final int SIZE = 48;

    /** Where the frame's newest note is, or {@link #NO_NOTE}; the one part of a row that changes. */
    static final int NOTE = 0;

    static final long NO_NOTE = -1;

    private static final int TIME = 8;
    private static final int POSITION = 16;
    private static final int LENGTH = 24;
    private static final int INTERFACE = 28;

    /** The captured length and the pseudo-header's, in 24 bits each, and the link type. */
    private static final int SHAPE = 32;

    /** Where the frame's record is in the {@link OriginLog}. */
    static final int ORIGIN = 40;

    private IndexEntry() {}

    static void write(ByteBuffer row, Frame frame, long position, long note) {
        row.putLong(NOTE, note).putLong(TIME, frame.time).putLong(POSITION, position);
        row.putInt(LENGTH, frame.length).putInt(INTERFACE, frame.interfaceId);
        row.putLong(SHAPE, (long) frame.captured << 40 | (long) frame.pseudoHeader << 16 | frame.linkType);
    }

    static void read(ByteBuffer rows, int at, Frame frame) {
        long shape = rows.getLong(at + SHAPE);
        frame.time = time(rows, at);
        frame.position = rows.getLong(at + POSITION);
        frame.length = rows.getInt(at + LENGTH);
        frame.interfaceId = rows.getInt(at + INTERFACE);
        frame.captured = (int) (shape >>> 40);
        frame.pseudoHeader = (int) (shape >>> 16) & 0xff_ffff;
        frame.linkType = (int) shape & 0xffff;
    }

    static long time(ByteBuffer rows, int at) {
        return rows.getLong(at + TIME);
    }
}
