package org.rdmascope.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record of a capture. A source fills the same object again and again: {@link #copy()} it to keep it. */
public final class Frame {
    /** Counts from 1. */
    public long number;

    /** Nanoseconds since 1970. */
    public long time;

    public int linkType;

    /** Its number in the capture as a whole. The interface's number in its own file is the origin's. */
    public int interfaceId;

    public Origin origin = Origin.UNKNOWN;

    /** Counts from 1 in {@link Origin#file}. It differs from {@link #number} when several files are read as one. */
    public long numberInFile;

    /** What a pcapng file says about this frame. The list is immutable. */
    public List<String> comments = List.of();

    public byte[] bytes = new byte[0];
    public int offset;
    public int captured;

    /** The length before any cut by the snap length. */
    public int length;

    /** How many of the first bytes describe the packet and were never on the wire, as an ERF header does. */
    public int pseudoHeader;

    /** Where {@code bytes[offset]} is in the input, after any decompression. */
    public long position;

    /** False if the frame is only to be listed, because another tap's copy of its packet is analysed in its place. */
    public boolean analysed = true;

    /** False if the frame is only to be analysed, because that needs it at another place than its file has it. */
    public boolean listed = true;

    /** How many interfaces its file has described so far. */
    public int interfaces = 1;

    /** Set if several inputs are read side by side; {@link #time} is then aligned, and the next two are the lane's own. */
    public @Nullable Lane lane;

    public long numberInLane;
    public long recordedTime;

    public @Nullable TapNote tap;

    public Frame copy() {
        return copyInto(new Frame(), new byte[captured], 0);
    }

    /** Fills another frame, with the bytes put into {@code array} at {@code at}. */
    public Frame copyInto(Frame copy, byte[] array, int at) {
        System.arraycopy(bytes, offset, array, at, captured);
        copy.point(this);
        copy.bytes = array;
        copy.offset = at;
        return copy;
    }

    /** Becomes the same as another frame, and shares its bytes. */
    public void point(Frame other) {
        number = other.number;
        time = other.time;
        linkType = other.linkType;
        interfaceId = other.interfaceId;
        origin = other.origin;
        numberInFile = other.numberInFile;
        comments = other.comments;
        bytes = other.bytes;
        offset = other.offset;
        captured = other.captured;
        length = other.length;
        pseudoHeader = other.pseudoHeader;
        position = other.position;
        analysed = other.analysed;
        listed = other.listed;
        interfaces = other.interfaces;
        lane = other.lane;
        numberInLane = other.numberInLane;
        recordedTime = other.recordedTime;
        tap = other.tap;
    }
}
