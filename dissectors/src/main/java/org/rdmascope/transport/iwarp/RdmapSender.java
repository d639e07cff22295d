package org.rdmascope.transport.iwarp;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.OperationNotes;
import org.rdmascope.transport.SendContent;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.RdmapAtomicOpcode;
import org.rdmascope.wire.gen.Codes.RdmapOpcode;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;
import org.rdmascope.wire.gen.Views;

/** Turns one side's DDP segments into operations, and its responses into the answers to the peer's. */
final class RdmapSender {

    private final IwarpConnection tracked;
    private final Side side;
    private final SendContent content;
    private final SegmentRules rules;
    private @Nullable IwarpOperation send;
    private @Nullable IwarpOperation write;

    /** Bytes so far of the current Send and Write, or -1 if the start of the message was missed. */
    private long sendBytes;

    /** The MSN of a Send that a Terminate cut short, whose other segments may still be on their way. */
    private long brokenOff = Operation.NONE;

    private long writeBytes;

    /** Whether the next Write segment is known to be the first of its message. A segment does not say. */
    private boolean atWriteBoundary;

    private long streamEnd;
    private long segments;
    private long lastFrame;

    private long lastSendFrame;
    private long lastSendNumber;

    RdmapSender(IwarpConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
        content = new SendContent(tracked);
        rules = new SegmentRules(tracked, side);
        atWriteBoundary = tracked.connection.setup == Setup.MPA;
    }

    /** The frame of the segment before the one in hand. */
    long lastFrame() {
        return lastFrame;
    }

    boolean isWriting() {
        return write != null;
    }

    long segments() {
        return segments;
    }

    void segment(Views.DdpControl control, Cursor in, Chunk raw) {
        int opcode = (int) control.opcode();
        streamEnd = raw.end();
        rules.begin(control, raw);
        if (control.tagged()) {
            Iwarp.DdpTagged header = in.read(Headers.DDP_TAGGED);
            if (header == null) {
                unreadable(raw.first().frame(), Gap.Cause.UNREADABLE);
            } else if (opcode == RdmapOpcode.WRITE) {
                rules.write(header, control.last(), in.remaining());
                write(header, control.last(), in, raw);
            } else if (opcode == RdmapOpcode.READ_RESPONSE) {
                rules.readResponse(
                        header,
                        control.last(),
                        in.remaining(),
                        tracked.outbox(side.peer()).oldestRequest());
                readResponse(header, control.last(), in, raw);
            }
        } else {
            Iwarp.DdpUntagged header = in.read(Headers.DDP_UNTAGGED);
            if (header != null) {
                rules.untagged(opcode, header, control.last(), in.remaining());
                untagged(opcode, header, control.last(), in, raw);
            }
            if (in.state() != Cursor.State.READING) {
                unreadable(raw.first().frame(), Gap.Cause.UNREADABLE);
            }
        }
        segments++;
        lastFrame = raw.last().frame();
    }

    private void untagged(int opcode, Iwarp.DdpUntagged header, boolean last, Cursor in, Chunk raw) {
        switch (opcode) {
            case RdmapOpcode.SEND, RdmapOpcode.SEND_SOLICITED -> send(header, Operation.NONE, last, in, raw);
            case RdmapOpcode.SEND_INVALIDATE, RdmapOpcode.SEND_SOLICITED_INVALIDATE -> {
                in.dissection().addNumber(Fields.IWARP_RDMA_INVAL_STAG, header.invalidateStag());
                send(header, header.invalidateStag(), last, in, raw);
            }
            case RdmapOpcode.READ_REQUEST -> readRequest(header, in, raw);
            case RdmapOpcode.ATOMIC_REQUEST -> atomicRequest(header, in, raw);
            case RdmapOpcode.ATOMIC_RESPONSE -> atomicResponse(in, raw);
            case RdmapOpcode.IMMEDIATE, RdmapOpcode.IMMEDIATE_SOLICITED -> immediate(header, in, raw);
            case RdmapOpcode.TERMINATE -> tracked.terminate(side, in, raw.last());
            default -> {}
        }
    }

    private static Payload payload(Cursor in) {
        Payload rest = in.rest();
        if (rest.length() > 0) {
            in.dissection().addBytes(Fields.IWARP_DDP_PAYLOAD, rest);
        }
        return rest;
    }

    private IwarpOperation begin(OperationKind kind, Chunk raw) {
        IwarpOperation operation = new IwarpOperation(tracked.connection, side, kind, raw.first(), raw.position());
        operation.dataPassed(raw.last().frame(), raw.last().time());
        return operation;
    }

    private void send(Iwarp.DdpUntagged header, long invalidates, boolean last, Cursor in, Chunk raw) {
        OperationNotes.describe(in.dissection(), OperationKind.SEND, invalidates);
        if (header.msn() == brokenOff) {
            return;
        }
        IwarpOperation current = send;
        if (current == null || current.sequence != header.msn()) {
            abandonSend();
            current = begin(OperationKind.SEND, raw);
            current.sequence = header.msn();
            sendBytes = 0;
            countMissedSends(current, header.messageOffset() > 0);
        }
        current.dataPassed(raw.last().frame(), raw.last().time());
        current.invalidates = invalidates;
        long missed = header.messageOffset() - sendBytes;
        if (missed > 0) {
            content.add(Payload.missing(0, (int) Math.min(missed, Integer.MAX_VALUE)));
        }
        sendBytes = header.messageOffset() + in.remaining();
        current.bytesSeen += in.remaining();
        tracked.carried(current, header.messageOffset(), payload(in), false, false);
        // Sends and WRITEs share a queue, so no WRITE is under way.
        atWriteBoundary |= write == null;
        send = last ? null : current;
        if (!last) {
            content.add(in.rest());
            return;
        }
        current.length = sendBytes;
        markIfReadyToReceive(current);
        content.deliver(current, in.rest());
        tracked.sent(current, streamEnd);
    }

    /** Sends are numbered, so each says how many the holes before it held. */
    private void countMissedSends(IwarpOperation next, boolean lacksItsStart) {
        if (lastSendFrame != 0) {
            long skipped = Integer.toUnsignedLong((int) (next.sequence - lastSendNumber - 1));
            tracked.connection.end(side).holes().heldSends(lastSendFrame, skipped + (lacksItsStart ? 1 : 0));
        }
        lastSendFrame = next.firstFrame;
        lastSendNumber = next.sequence;
    }

    private void write(Iwarp.DdpTagged header, boolean last, Cursor in, Chunk raw) {
        OperationNotes.describe(in.dissection(), OperationKind.WRITE, header.stag());
        IwarpOperation current = write;
        if (current == null || current.key != header.stag() || header.offset() != current.address + writeBytes) {
            atWriteBoundary &= current == null;
            abandonWrite();
            current = begin(OperationKind.WRITE, raw);
            current.key = header.stag();
            current.address = header.offset();
            writeBytes = 0;
        }
        current.dataPassed(raw.last().frame(), raw.last().time());
        if (tracked.connection.wantsPayloads) {
            tracked.listener().data(current, writeBytes, in.rest());
        }
        tracked.carried(current, writeBytes, payload(in), !atWriteBoundary, false);
        writeBytes += in.remaining();
        current.bytesSeen += in.remaining();
        write = last ? null : current;
        if (last) {
            current.length = atWriteBoundary ? writeBytes : Operation.NONE;
            atWriteBoundary = true;
            markIfReadyToReceive(current);
            tracked.listener().requested(current);
            tracked.listener().transferred(current);
            tracked.sent(current, streamEnd);
        }
    }

    private void readRequest(Iwarp.DdpUntagged header, Cursor in, Chunk raw) {
        Iwarp.RdmapReadRequest request = in.read(Headers.RDMAP_READ_REQUEST);
        if (request == null) {
            return;
        }
        IwarpOperation read = begin(OperationKind.READ, raw);
        read.length = request.lenRead();
        read.sinkKey = request.sinkStag();
        read.sinkAddress = request.sinkOffset();
        request(read, header, request.sourceStag(), request.sourceOffset(), in);
        OperationNotes.key(in.dissection(), read.sinkKey);
    }

    private void atomicRequest(Iwarp.DdpUntagged header, Cursor in, Chunk raw) {
        Iwarp.RdmapAtomicRequest request = in.read(Headers.RDMAP_ATOMIC_REQUEST);
        if (request != null) {
            IwarpOperation atomic = begin(
                    request.opcode() == RdmapAtomicOpcode.COMPARE_SWAP
                            ? OperationKind.COMPARE_SWAP
                            : OperationKind.FETCH_ADD,
                    raw);
            atomic.length = Long.BYTES;
            request(atomic, header, request.remoteStag(), request.remoteTaggedOffset(), in);
            tracked.checkAlignment(atomic, "iwarp_rdma.atomic.remote_tagged_offset");
        }
    }

    private void request(IwarpOperation operation, Iwarp.DdpUntagged header, long key, long address, Cursor in) {
        operation.sequence = header.msn();
        operation.key = key;
        operation.address = address;
        OperationNotes.describe(in.dissection(), operation.kind, key);
        markIfReadyToReceive(operation);
        tracked.listener().requested(operation);
        tracked.sent(operation, streamEnd);
    }

    private void immediate(Iwarp.DdpUntagged header, Cursor in, Chunk raw) {
        Iwarp.RdmapImmediate data = in.read(Headers.RDMAP_IMMEDIATE);
        if (data != null) {
            OperationNotes.describe(in.dissection(), OperationKind.SEND, Operation.NONE);
            IwarpOperation message = begin(OperationKind.SEND, raw);
            message.sequence = header.msn();
            message.length = 0;
            message.hasImmediate = true;
            message.immediate = data.immediateData();
            if (tracked.connection.wantsImmediates) {
                tracked.listener().immediate(message, in.behind(Long.BYTES));
            }
            tracked.listener().requested(message);
            tracked.sent(message, streamEnd);
        }
    }

    private void readResponse(Iwarp.DdpTagged header, boolean last, Cursor in, Chunk raw) {
        OperationNotes.describe(in.dissection(), OperationKind.READ, header.stag());
        long length = in.remaining();
        Payload payload = payload(in);
        IwarpOperation read = tracked.outbox(side.peer()).answeredBy(request -> {
            long offset = header.offset() - request.sinkAddress;
            long left = request.length - offset - length;
            return request.sinkKey == header.stag() && offset >= 0 && (last ? left == 0 : left >= 0);
        });
        if (read == null && tracked.connection.isComplete()) {
            // With nothing missing, the order alone decides. Some senders garble the sink in their requests.
            read = tracked.outbox(side.peer())
                    .answeredBy(request -> request.kind == OperationKind.READ && !request.readyToReceive);
        } else if (read != null && tracked.connection.wantsPayloads) {
            tracked.listener().data(read, header.offset() - read.sinkAddress, in.rest());
        }
        if (read == null) {
            return;
        }
        OperationNotes.key(in.dissection(), read.key);
        tracked.carried(
                read,
                read.sinkKey == header.stag()
                                && Long.compareUnsigned(header.offset() - read.sinkAddress, read.length) <= 0
                        ? header.offset() - read.sinkAddress
                        : read.bytesSeen,
                payload,
                false,
                false);
        read.bytesSeen += length;
        read.responseStart = Math.min(read.responseStart, raw.position());
        read.dataPassed(raw.last().frame(), raw.last().time());
        if (last) {
            read.answeredShort = read.bytesSeen < read.length && !tracked.connection.mayLack(side, read.firstFrame);
            complete(read, raw);
        } else {
            in.dissection().addNumber(Fields.RDMA_REQUEST_IN, read.firstFrame);
        }
    }

    private void atomicResponse(Cursor in, Chunk raw) {
        in.enter(Headers.RDMAP_ATOMIC_RESPONSE);
        IwarpOperation atomic = tracked.outbox(side.peer()).answeredBy(request -> request.kind.isAtomic());
        if (atomic != null) {
            OperationNotes.describe(in.dissection(), atomic.kind, atomic.key);
            atomic.dataPassed(raw.last().frame(), raw.last().time());
            complete(atomic, raw);
        }
    }

    private void complete(IwarpOperation request, Chunk response) {
        OperationNotes.answered(
                tracked.notes, request, response.last().frame(), response.last().time());
        tracked.outbox(side.peer()).completeOldestRead();
    }

    /** Some stacks send one in revision 1 too, where nothing announces it. */
    private void markIfReadyToReceive(IwarpOperation operation) {
        operation.readyToReceive =
                segments == 0 && side == Side.ACTIVE && operation.length == 0 && tracked.connection.setup == Setup.MPA;
    }

    /** Segments were lost to the analysis, and with them perhaps the ends of messages. */
    void unreadable(long frame, Gap.Cause cause) {
        tracked.gap(side, cause, 0, frame, true, Gap.Place.of(new Moment(frame, tracked.connection.lastTime)));
        rules.interrupt();
        abandonWrite();
        atWriteBoundary = false;
        segments++;
    }

    /** Reports the messages whose last segment will not be seen. */
    void flush() {
        brokenOff = send == null ? brokenOff : send.sequence;
        abandonSend();
        abandonWrite();
    }

    private void abandonSend() {
        content.discard();
        abandon(send);
        send = null;
    }

    private void abandonWrite() {
        abandon(write);
        write = null;
    }

    private void abandon(@Nullable IwarpOperation unfinished) {
        if (unfinished != null) {
            tracked.listener().requested(unfinished);
            tracked.sent(unfinished, streamEnd);
        }
    }
}
