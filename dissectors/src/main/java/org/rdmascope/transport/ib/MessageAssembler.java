package org.rdmascope.transport.ib;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.SendContent;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Operation;

/** Turns one side's request packets, in order, into operations. */
final class MessageAssembler {
    private static final long NOT_KNOWN = Long.MIN_VALUE;

    private final TrackedConnection tracked;
    private final Side side;
    private final SendContent content;
    private @Nullable Request current;

    /** Payload bytes of the current message so far, or -1 if some were missed. */
    private long bytes;

    /** The position right after the last packet. */
    private long next = NOT_KNOWN;

    /** Whether every packet of the current message was seen as it was sent. */
    private boolean isExact;

    MessageAssembler(TrackedConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
        content = new SendContent(tracked);
    }

    /** Returns the request that the packet belongs to. It is a new one if its start is {@code position}. */
    Request accept(IbPacket packet, long position) {
        Opcode opcode = packet.opcode;
        Request request = current;
        boolean follows = position == next && packet.isAsSent();
        if (follows && opcode.service() != tracked.connection.service) {
            tracked.publish(PacketRules.ofAnotherService(packet, tracked.connection, side));
        } else if (follows
                && (request == null ? !opcode.first() : opcode.first() || request.operation.kind != opcode.kind())) {
            outOfPlace(packet, request);
        }
        next = packet.isAsSent() && opcode.kind() != OperationKind.READ ? position + 1 : NOT_KNOWN;
        isExact = opcode.first() ? packet.isAsSent() : isExact && follows;
        if (request == null || opcode.first() || request.operation.kind != opcode.kind()) {
            long after = next;
            abandon();
            next = after;
            request = begin(packet, position);
        } else if (packet.key == IbPacket.ABSENT) {
            OperationNotes.key(tracked.notes.at(packet.frame), request.operation.key);
        }
        Operation operation = request.operation;
        operation.dataPassed(packet.frame, packet.time);
        request.end = position + 1;
        operation.bytesSeen += operation.kind.needsResponse() ? 0 : packet.payload.length();
        request.fullSize = opcode.last() ? request.fullSize : packet.payload.length();
        request.hasBadCrc |= packet.icrc == Checksum.BAD;
        if (opcode.hasImmediate() && packet.headersWhole) {
            operation.hasImmediate = true;
            operation.immediate = packet.immediate;
            if (tracked.connection.wantsImmediates) {
                tracked.listener().immediate(operation, immediateOf(packet));
            }
        }
        Payload payload = packet.headersWhole ? packet.payload : Payload.missing(packet.frame, 0);
        long offset = bytes;
        bytes = offset < 0 || !packet.headersWhole ? -1 : offset + payload.length();
        if (!operation.kind.needsResponse()) {
            request.carry(tracked, packet, position, request.fullSize);
        }
        if (operation.kind == OperationKind.SEND) {
            continueSend(operation, packet, payload);
        } else if (operation.kind == OperationKind.WRITE) {
            if (offset >= 0 && tracked.connection.wantsPayloads) {
                tracked.listener().data(operation, offset, payload);
            }
            if (isExact && (opcode.last() ? bytes != operation.length : bytes > operation.length)) {
                // Some senders pad the last word and leave the pad count at 0.
                boolean isOnlyPad = bytes == ((operation.length + 3) & ~3);
                isExact = false;
                tracked.publish(PacketRules.of(
                                packet,
                                tracked.connection,
                                side,
                                Breach.WRITE_LENGTH,
                                Sentence.of("sent {seen} in a WRITE that announced {due}")
                                        .count(bytes, "byte")
                                        .number(operation.length))
                        .after(operation.firstFrame)
                        .harmlessIf(isOnlyPad)
                        .marking(opcode.first() ? "infiniband.reth.dmalen" : "data.data"));
            }
            if (opcode.last()) {
                tracked.listener().transferred(operation);
            }
        }
        request.sent = opcode.last();
        current = opcode.last() ? null : request;
        return request;
    }

    /** It is the last header. A packet that was held back has kept only its payload, so the bytes are made again. */
    private static Payload immediateOf(IbPacket packet) {
        byte[] bytes = ByteBuffer.allocate(Integer.BYTES)
                .putInt((int) packet.immediate)
                .array();
        int offset = packet.payload.offset() - packet.payload.frameStart() - bytes.length;
        return new Payload(bytes, 0, bytes.length, bytes.length, packet.frame, -offset, null);
    }

    /** Nothing of a message is missing before this position: it is the first, or the one after a READ's responses. */
    void expect(long position) {
        next = position;
    }

    private void outOfPlace(IbPacket packet, @Nullable Request unfinished) {
        String seen = PacketRules.name(packet.opcode);
        tracked.publish(
                unfinished == null
                        ? PacketRules.of(
                                packet,
                                tracked.connection,
                                side,
                                Breach.MISSING_FIRST,
                                Sentence.of("sent {seen} with no message under way, where {due} is due")
                                        .text(seen)
                                        .text("a First or an Only"))
                        : PacketRules.of(
                                        packet,
                                        tracked.connection,
                                        side,
                                        Breach.MISSING_LAST,
                                        Sentence.of("sent {seen} in the middle of a {operation}, where {due} is due")
                                                .text(seen)
                                                .text(unfinished.operation.kind.name())
                                                .text("its Middle or Last"))
                                .after(unfinished.operation.dataEndFrame));
    }

    private Request begin(IbPacket packet, long position) {
        Operation operation = new Operation(tracked.connection, side, packet.opcode.kind(), packet.frame, packet.time);
        operation.sequence = packet.psn;
        bytes = packet.opcode.first() ? 0 : -1;
        if (operation.kind != OperationKind.SEND) {
            operation.key = packet.key;
            operation.address = packet.address;
            operation.length = packet.messageLength;
            if (operation.kind.isAtomic() && packet.isAsSent()) {
                tracked.checkAlignment(operation, "infiniband.reth.va");
            }
            tracked.listener().requested(operation);
        }
        Request request = new Request(operation, position);
        request.startSeen = packet.opcode.first();
        return request;
    }

    private void continueSend(Operation send, IbPacket packet, Payload payload) {
        if (packet.opcode.invalidates()) {
            send.invalidates = packet.key;
        }
        if (!packet.opcode.last()) {
            if (bytes >= 0) {
                content.add(payload);
            }
        } else if (bytes >= 0) {
            send.length = bytes;
            content.deliver(send, payload);
        } else {
            content.discard();
            tracked.listener().requested(send);
        }
    }

    /** How many of so many missing packets are known to be parts of WRITEs. {@code next} is the packet after them, if any. */
    long writePacketsAmong(long count, int mtu, @Nullable IbPacket next) {
        Request request = current;
        long rest = 0;
        if (request != null && request.operation.kind == OperationKind.WRITE) {
            long length = request.operation.length;
            rest = length != Operation.NONE && mtu != 0 ? request.start + Psn.span(length, mtu) - request.end : 1;
        }
        boolean begins = next != null && next.opcode.kind() == OperationKind.WRITE && !next.opcode.first();
        return Math.min(count, rest + (begins ? 1 : 0));
    }

    /** The capture lacks {@code count} packets. The message goes on only if they cannot have held its end. */
    void missed(long count, int mtu) {
        Request request = current;
        if (request == null) {
            return;
        }
        long length = request.operation.length;
        boolean sized = length != Operation.NONE && mtu != 0;
        boolean inside = sized ? request.end + count < request.start + Psn.span(length, mtu) : count == 1;
        if (!inside) {
            abandon();
        } else if (bytes >= 0 && mtu != 0) {
            bytes += count * mtu;
            if (request.operation.kind == OperationKind.SEND) {
                content.add(Payload.missing(request.operation.lastFrame, mtu));
            }
        } else {
            bytes = -1;
        }
    }

    /** Ends a message whose last packet will not be seen. */
    void abandon() {
        Request request = current;
        next = request == null ? next : NOT_KNOWN;
        current = null;
        if (request != null) {
            request.sent = true;
            content.discard();
            if (request.operation.kind == OperationKind.SEND) {
                tracked.listener().requested(request.operation);
            }
        }
    }
}
