package org.rdmascope.transport.iwarp;

import org.rdmascope.model.Moment;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;

/**
 * Bytes of one direction of a TCP stream.
 *
 * @param position where they start in the stream
 * @param first when their first byte passed, and {@code last} their last
 */
record Chunk(Payload bytes, long position, Moment first, Moment last) {
    int length() {
        return bytes.length();
    }

    long end() {
        return position + bytes.length();
    }

    Chunk slice(int skip, int count) {
        return new Chunk(bytes.slice(skip, count), position + skip, first, last);
    }

    Chunk from(int skip) {
        return slice(skip, length());
    }

    Chunk detached() {
        return new Chunk(bytes.detached(), position, first, last);
    }

    /** Bytes that had to wait are dissected in the frame that made them readable. */
    Chunk shownIn(long frame) {
        if (bytes.frame() == frame) {
            return this;
        }
        Reassembly copy = new Reassembly("TCP segment of frame " + first.frame(), bytes.captured());
        copy.append(bytes);
        copy.append(Payload.missing(frame, 0));
        return new Chunk(copy.payload(), position, first, last);
    }
}
