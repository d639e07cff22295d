package org.rdmascope.transport.iwarp;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.RdmapOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;
import org.rdmascope.wire.gen.Names;
import org.rdmascope.wire.gen.Views;

/** The rules for one side's DDP segments. A hole in the stream could fake any of them, so each begins anew after one. */
final class SegmentRules {
    private static final long UNKNOWN = -1;
    private static final int QUEUES = 4;

    private final IwarpConnection tracked;
    private final Side side;

    /** For each queue, the MSN and the offset that are due. */
    private final long[] msns = new long[QUEUES];

    private final long[] offsets = new long[QUEUES];
    private long streamEnd = UNKNOWN;

    /** How many segments have followed each other with no hole. A start that was guessed is believed after two. */
    private long run;

    private boolean isFromStart;
    private boolean hasTerminated;
    private long writeKey = UNKNOWN;
    private long writeEnd;
    private long lastFrame;
    private long firstFrame;

    /** The request whose response is under way, and the bytes of that so far. */
    private @Nullable Operation answering;

    private long answered;

    /** Where the segment in hand is dissected. */
    private Moment at = Moment.NONE;

    SegmentRules(IwarpConnection tracked, Side side) {
        this.tracked = tracked;
        this.side = side;
        Arrays.fill(msns, UNKNOWN);
    }

    /** Before any other call for the segment. */
    void begin(Views.DdpControl control, Chunk raw) {
        Connection connection = tracked.connection;
        if (streamEnd == UNKNOWN
                && connection.setup == Setup.MPA
                && connection.end(side).offer != null
                && !connection.end(side).holes().any()) {
            isFromStart = true;
            Arrays.fill(msns, 1);
        } else if (raw.position() != streamEnd) {
            interrupt();
        }
        streamEnd = raw.end();
        run++;
        lastFrame = at.frame();
        at = new Moment(raw.bytes().frame(), raw.last().time());
        firstFrame = raw.first().frame();
        int opcode = (int) control.opcode();
        if (hasTerminated) {
            report(
                    Breach.AFTER_TERMINATE,
                    Sentence.of("sent a {seen} after its own Terminate, where {due} is due")
                            .text(name(opcode))
                            .text("nothing more"));
        } else if (control.ddpVersion() != 1) {
            report(
                    Breach.IWARP_VERSION,
                    Sentence.of("sent DDP version {seen}, where {due} is due")
                            .number(control.ddpVersion())
                            .number(1));
        } else if (control.rdmapVersion() > 1) {
            report(breach(
                            Breach.IWARP_VERSION,
                            Sentence.of("sent RDMAP version {seen}, where at most {due} is due")
                                    .number(control.rdmapVersion())
                                    .number(1))
                    .marking("iwarp_rdma.version"));
        } else if (opcode > RdmapOpcode.ATOMIC_RESPONSE) {
            report(
                    Breach.RDMAP_OPCODE,
                    Sentence.of("sent opcode {seen}, where the last that is assigned is {due}")
                            .number(opcode)
                            .number(RdmapOpcode.ATOMIC_RESPONSE));
        } else if (control.tagged() != (opcode == RdmapOpcode.WRITE || opcode == RdmapOpcode.READ_RESPONSE)) {
            report(breach(
                            Breach.RDMAP_OPCODE,
                            Sentence.of("sent a {opcode} {seen}, where it must be {due}")
                                    .text(name(opcode))
                                    .text(control.tagged() ? "tagged" : "untagged")
                                    .text(control.tagged() ? "untagged" : "tagged"))
                    .marking("iwarp_ddp.tagged_flag"));
        } else if (control.reserved1() != 0 || control.reserved2() != 0) {
            boolean isDdp = control.reserved1() != 0;
            report(breach(
                            Breach.DDP_RESERVED,
                            Sentence.of("set the reserved bits of {layer} to {seen}, where {due} is due")
                                    .text(isDdp ? "DDP" : "RDMAP")
                                    .number(isDdp ? control.reserved1() : control.reserved2())
                                    .number(0))
                    .marking(isDdp ? "iwarp_ddp.rsvd" : "iwarp_rdma.rsv"));
        }
        hasTerminated = opcode == RdmapOpcode.TERMINATE && !control.tagged() && control.last();
    }

    void interrupt() {
        run = 0;
        isFromStart = false;
        hasTerminated = false;
        writeKey = UNKNOWN;
        answering = null;
        streamEnd = Math.max(streamEnd, 0);
        Arrays.fill(msns, UNKNOWN);
    }

    void untagged(int opcode, Iwarp.DdpUntagged header, boolean last, long length) {
        if (opcode > RdmapOpcode.ATOMIC_RESPONSE) {
            return;
        }
        int queue = Rdmap.queueOf(opcode);
        long due = msns[queue];
        if (header.queue() != queue) {
            report(
                    Breach.DDP_QUEUE,
                    Sentence.of("sent a {opcode} on queue {seen}, where {due} is due")
                            .text(name(opcode))
                            .number(header.queue())
                            .number(queue));
        } else if (due != UNKNOWN && header.msn() != due && offsets[queue] > 0) {
            report(
                    Breach.DDP_LAST,
                    Sentence.of("began message {seen}, though message {due} had no last segment")
                            .number(header.msn())
                            .number(due));
        } else if (due != UNKNOWN && header.msn() != due) {
            report(
                    Breach.DDP_MSN,
                    Sentence.of("sent MSN {seen} on queue {queue}, where {due} is due")
                            .number(header.msn())
                            .number(queue)
                            .number(due));
        } else if (due != UNKNOWN && header.messageOffset() != offsets[queue]) {
            report(
                    Breach.DDP_OFFSET,
                    Sentence.of("sent a segment for offset {seen}, where {due} is due")
                            .number(header.messageOffset())
                            .number(offsets[queue]));
        } else if (opcode == RdmapOpcode.READ_REQUEST && length != Headers.RDMAP_READ_REQUEST.size()) {
            report(
                    Breach.RDMAP_LENGTH,
                    Sentence.of("sent a Read Request of {seen}, where {due} are due")
                            .count(length, "byte")
                            .number(Headers.RDMAP_READ_REQUEST.size()));
        } else if (header.invalidateStag() != 0
                && opcode != RdmapOpcode.SEND_INVALIDATE
                && opcode != RdmapOpcode.SEND_SOLICITED_INVALIDATE) {
            report(breach(
                            Breach.DDP_RESERVED,
                            Sentence.of("sent Invalidate STag {seen} in a {opcode}, where {due} is due")
                                    .key(header.invalidateStag())
                                    .text(name(opcode))
                                    .number(0))
                    .marking("iwarp_rdma.opcode"));
        }
        msns[queue] = last ? (header.msn() + 1) & 0xffff_ffffL : header.msn();
        offsets[queue] = last ? 0 : header.messageOffset() + length;
    }

    void write(Iwarp.DdpTagged header, boolean last, long length) {
        if (writeKey != UNKNOWN && (header.stag() != writeKey || header.offset() != writeEnd)) {
            report(misplaced(Breach.DDP_TAGGED_RUN, "went on with a WRITE", header, writeKey, writeEnd));
        }
        writeKey = last ? UNKNOWN : header.stag();
        writeEnd = header.offset() + length;
    }

    /** {@code oldest} is the peer's oldest open request. */
    void readResponse(Iwarp.DdpTagged header, boolean last, long length, @Nullable Operation oldest) {
        Connection connection = tracked.connection;
        if (!isFromStart || !connection.isComplete()) {
            return;
        }
        if (oldest == null) {
            report(breach(
                            Breach.READ_UNASKED,
                            Sentence.of("sent a Read Response with {seen} open, where {due} is due")
                                    .count(0, "request")
                                    .number(1))
                    .provided(connection::isComplete));
            return;
        }
        answered = answering == oldest ? answered : 0;
        answering = last ? null : oldest;
        if (oldest.kind != OperationKind.READ || oldest.length == 0) {
            return;
        }
        if (answered == 0 && (header.stag() != oldest.sinkKey() || header.offset() != oldest.sinkAddress())) {
            report(misplaced(Breach.READ_SINK, "began a Read Response", header, oldest.sinkKey(), oldest.sinkAddress())
                    .after(oldest.firstFrame)
                    .provided(connection::isComplete));
        } else if (last && answered + length != oldest.length) {
            report(breach(
                            Breach.READ_SIZE,
                            Sentence.of("answered with {seen} a READ that asked for {due}")
                                    .count(answered + length, "byte")
                                    .number(oldest.length))
                    .after(oldest.firstFrame)
                    .provided(connection::isComplete));
        }
        answered += length;
    }

    private static String name(int opcode) {
        return Names.RDMAP_OPCODE.of(opcode);
    }

    private Breached misplaced(Breach rule, String did, Iwarp.DdpTagged header, long key, long address) {
        return header.stag() != key
                ? breach(
                                rule,
                                Sentence.of(did + " with STag {seen}, where {due} is due")
                                        .key(header.stag())
                                        .key(key))
                        .marking("iwarp_ddp.stag")
                : breach(
                                rule,
                                Sentence.of(did + " at {seen}, where {due} is due")
                                        .memoryAddress(header.offset())
                                        .memoryAddress(address))
                        .marking("iwarp_ddp.tagged_offset");
    }

    private Breached breach(Breach rule, Sentence what) {
        return Breached.by(side, tracked.connection, rule, at, what)
                .after(rule == Breach.DDP_LAST || rule == Breach.AFTER_TERMINATE ? lastFrame : firstFrame);
    }

    private void report(Breach rule, Sentence what) {
        report(breach(rule, what));
    }

    private void report(Breached breach) {
        if (isFromStart || run > 2) {
            Connection connection = tracked.connection;
            tracked.publish(
                    breach.provided(() -> !connection.active.hasSentCorrupt() && !connection.passive.hasSentCorrupt()));
        }
    }
}
