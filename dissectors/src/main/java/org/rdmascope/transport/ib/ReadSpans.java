package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Operation;

/** Works out how many PSNs a READ uses up: one for each response packet, so it depends on an MTU that may be unknown. */
final class ReadSpans {
    /** 0 until the set-up or a full packet shows it. */
    private int mtu;

    /** The last READ, while its end is only a guess. */
    private @Nullable Request unsized;

    ReadSpans(int mtu) {
        this.mtu = mtu;
    }

    int mtu() {
        return mtu;
    }

    boolean isGuessing() {
        return unsized != null;
    }

    /** A packet that is not the last of its message is full. */
    void learnFrom(IbPacket packet) {
        int size = packet.payload.length();
        if (!packet.opcode.last() && packet.headersWhole && size >= Psn.SMALLEST_MTU && size <= Psn.LARGEST_MTU) {
            mtu = size;
        }
    }

    /** Sets the end of a new READ; with no MTU, to the earliest that is possible. */
    void size(Request read) {
        long length = read.operation.length;
        if (length == Operation.NONE || length > Psn.SMALLEST_MTU) {
            boolean known = mtu != 0 && length != Operation.NONE;
            read.end = read.start + Psn.span(length, known ? mtu : Psn.LARGEST_MTU);
            unsized = known ? null : read;
            read.endKnown = known;
        }
    }

    /** Takes the smallest MTU with which the guessed READ ends at or before the next request. Returns it if it did. */
    @Nullable
    Request correctByRequest(long position) {
        Request read = unsized;
        if (read == null || position <= read.start) {
            return null;
        }
        long length = read.operation.length;
        int size = Psn.SMALLEST_MTU;
        while (size < Psn.LARGEST_MTU && read.start + Psn.span(length, size) > position) {
            size *= 2;
        }
        read.end = length == Operation.NONE ? position : read.start + Psn.span(length, size);
        unsized = null;
        return read;
    }

    /** Returns the guessed READ if this is one of its responses. */
    @Nullable
    Request correctByResponse(long position, IbPacket response) {
        Request read = unsized;
        if (read == null || position < read.start) {
            return null;
        }
        read.endKnown = true;
        unsized = null;
        if (response.opcode.last()) {
            read.end = position + 1;
        } else if (mtu != 0 && read.operation.length != Operation.NONE) {
            read.end = read.start + Psn.span(read.operation.length, mtu);
        } else {
            read.end = position + 2;
            read.endKnown = false;
            unsized = read;
        }
        return read;
    }
}
