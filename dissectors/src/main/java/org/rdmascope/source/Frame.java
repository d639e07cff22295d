package org.rdmascope.source;

/** One record of a capture. A source fills the same object again and again: {@link #copy()} it to keep it. */
public final class Frame {
    /** Counts from 1. */
    public long number;

    /** Nanoseconds since 1970. */
    public long time;

    public int linkType;

    /** Counts across the sections of a file. */
    public int interfaceId;

    public byte[] bytes = new byte[0];
    public int offset;
    public int captured;

    /** The length before any cut by the snap length. */
    public int length;

    /** How many of the first bytes describe the packet and were never on the wire, as an ERF header does. */
    public int pseudoHeader;

    /** Where {@code bytes[offset]} is in the input, after any decompression. */
    public long position;

    public Frame copy() {
        return copyInto(new Frame(), new byte[captured], 0);
    }

    /** Fills another frame, with the bytes put into {@code array} at {@code at}. */
    public Frame copyInto(Frame copy, byte[] array, int at) {
        System.arraycopy(bytes, offset, array, at, captured);
        copy.number = number;
        copy.time = time;
        copy.linkType = linkType;
        copy.interfaceId = interfaceId;
        copy.bytes = array;
        copy.offset = at;
        copy.captured = captured;
        copy.length = length;
        copy.pseudoHeader = pseudoHeader;
        copy.position = position;
        return copy;
    }
}
