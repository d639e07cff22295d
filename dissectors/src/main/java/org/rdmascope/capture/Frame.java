package org.rdmascope.capture;

import java.util.Arrays;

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
        Frame copy = new Frame();
        copy.number = number;
        copy.time = time;
        copy.linkType = linkType;
        copy.interfaceId = interfaceId;
        copy.bytes = Arrays.copyOfRange(bytes, offset, offset + captured);
        copy.captured = captured;
        copy.length = length;
        copy.pseudoHeader = pseudoHeader;
        copy.position = position;
        return copy;
    }
}
