package org.rdmascope.transport.iwarp;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Codes.RdmapOpcode;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;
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

    /** The request whose response is under way, and the bytes of that so far. */
    private @Nullable Operation answering;

    private long answered;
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
                && !connection.end(side).holes.any()) {
            isFromStart = true;
            Arrays.fill(msns, 1);
        } else if (raw.position() != streamEnd) {
            interrupt();
        }
        streamEnd = raw.end();
        run++;
        lastFrame = at.frame();
        at = raw.first();
        int opcode = (int) control.opcode();
        if (hasTerminated) {
            hasTerminated = false;
            report(
                    Breach.AFTER_TERMINATE,
                    Sentence.of("sent opcode {seen} after its own Terminate").number(opcode));
        } else if (control.ddpVersion() != 1 || control.rdmapVersion() > 1) {
            report(
                    Breach.IWARP_VERSION,
                    Sentence.of(
                                    "sent DDP version {seen} and RDMAP version {rdmap_version}, where 1 and at most 1 are due")
                            .number(control.ddpVersion())
                            .number(control.rdmapVersion()));
        } else if (opcode > RdmapOpcode.ATOMIC_RESPONSE) {
            report(
                    Breach.RDMAP_OPCODE,
                    Sentence.of("sent opcode {seen}, which is not assigned").number(opcode));
        } else if (control.tagged() != (opcode == RdmapOpcode.WRITE || opcode == RdmapOpcode.READ_RESPONSE)) {
            report(
                    Breach.RDMAP_OPCODE,
                    Sentence.of(
                                    control.tagged()
                                            ? "sent opcode {seen} tagged, where it must be untagged"
                                            : "sent opcode {seen} untagged, where it must be tagged")
                            .number(opcode));
        } else if (control.reserved1() != 0 || control.reserved2() != 0) {
            report(
                    Breach.DDP_RESERVED,
                    Sentence.of("set reserved bits of the DDP or RDMAP control field, where 0 is due"));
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
                    Sentence.of("sent opcode {opcode} on queue {seen}, where {due} is due")
                            .number(opcode)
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
            report(
                    Breach.DDP_RESERVED,
                    Sentence.of("sent Invalidate STag {seen} with an opcode that has none, where 0 is due")
                            .key(header.invalidateStag()));
        }
        msns[queue] = last ? (header.msn() + 1) & 0xffff_ffffL : header.msn();
        offsets[queue] = last ? 0 : header.messageOffset() + length;
    }

    void write(Iwarp.DdpTagged header, boolean last, long length) {
        if (writeKey != UNKNOWN && (header.stag() != writeKey || header.offset() != writeEnd)) {
            report(
                    Breach.DDP_TAGGED_RUN,
                    Sentence.of(
                                    "went on with a WRITE at {seen} with STag {seen_key}, where {due} with STag {due_key} is due")
                            .memoryAddress(header.offset())
                            .key(header.stag())
                            .memoryAddress(writeEnd)
                            .key(writeKey));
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
        // The other direction has the requests, and must be whole too.
        BooleanSupplier isWhole = connection::isComplete;
        if (oldest == null) {
            report(
                    Breach.READ_UNASKED,
                    Sentence.of("sent a Read Response for STag {seen}, though no request was open")
                            .key(header.stag()),
                    0,
                    isWhole);
            return;
        }
        answered = answering == oldest ? answered : 0;
        answering = last ? null : oldest;
        if (oldest.kind != OperationKind.READ || oldest.length == 0) {
            return;
        }
        if (answered == 0 && (header.stag() != oldest.sinkKey || header.offset() != oldest.sinkAddress)) {
            report(
                    Breach.READ_SINK,
                    Sentence.of(
                                    "sent a Read Response to {seen} with STag {seen_key}, where the request's sink is {due} with STag {due_key}")
                            .memoryAddress(header.offset())
                            .key(header.stag())
                            .memoryAddress(oldest.sinkAddress)
                            .key(oldest.sinkKey),
                    oldest.firstFrame,
                    isWhole);
        } else if (last && answered + length != oldest.length) {
            report(
                    Breach.READ_SIZE,
                    Sentence.of("answered with {seen} a READ that asked for {due}")
                            .count(answered + length, "byte")
                            .number(oldest.length),
                    oldest.firstFrame,
                    isWhole);
        }
        answered += length;
    }

    private void report(Breach rule, Sentence what) {
        report(rule, what, rule == Breach.DDP_LAST || rule == Breach.AFTER_TERMINATE ? lastFrame : 0, () -> true);
    }

    private void report(Breach rule, Sentence what, long related, BooleanSupplier isWhole) {
        if (isFromStart || run > 2) {
            Connection connection = tracked.connection;
            tracked.publish(Breached.by(side, connection, rule, at, what)
                    .after(related)
                    .provided(() -> isWhole.getAsBoolean()
                            && Stream.of(connection.active, connection.passive).noneMatch(Endpoint::hasSentCorrupt)));
        }
    }
}
