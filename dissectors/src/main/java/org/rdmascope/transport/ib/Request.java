package org.rdmascope.transport.ib;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Operation;

/** An operation with its place among its sender's PSNs: positions from {@code start} up to, not including, {@code end}. */
final class Request {
    final Operation operation;
    final long start;
    long end;

    /** Whether no more packets of the request itself will come. */
    boolean sent;

    /** The first position whose response has not been seen. */
    long nextResponse;

    long responsesSeen;
    boolean holdsSlot;
    boolean responseEnded;
    boolean hasBadCrc;
    /** Whether its first packet was seen, and whether {@link #end} is more than a guess. */
    boolean startSeen;

    boolean endKnown = true;
    /** The payload of its packets but the last, or 0. */
    int fullSize;
    /** Responses that came before an earlier one, by their distance from {@link #start}. */
    @Nullable
    BitSet earlyResponses;
    /** The largest packet that the responder was known to get through, before this READ's responses counted. */
    int deliveredBefore = Integer.MAX_VALUE;
    /** Whether a fatal NAK passed it before its response came. */
    boolean cutOff;

    /** Whether every response so far was seen as it was sent. */
    boolean isExact = true;

    record AtomicAnswer(long value, long frame) {}

    @Nullable
    AtomicAnswer answer;

    Request(Operation operation, long start) {
        this.operation = operation;
        this.start = start;
        end = start + 1;
        nextResponse = start;
    }

    /** A WRITE takes one only with the immediate data in its last packet. */
    boolean takesReceiveAt(long position) {
        return operation.kind == OperationKind.SEND || (operation.hasImmediate && position == end - 1);
    }

    boolean covers(long position) {
        return start <= position && position < end;
    }

    /** Tells where in the message the packet's bytes lie, if that is known. {@code mtu} is 0 if it is not. */
    void carry(TrackedConnection tracked, IbPacket packet, long position, int mtu) {
        int full = packet.opcode.last() ? mtu : packet.payload.length();
        long offset =
                position == start || full > 0 ? (position - start) * full : operation.length - packet.payload.length();
        if (packet.headersWhole && offset >= 0) {
            tracked.carried(operation, offset, packet.payload, !startSeen, packet.icrc == Checksum.BAD);
        }
    }
}
