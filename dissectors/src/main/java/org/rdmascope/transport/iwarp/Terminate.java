package org.rdmascope.transport.iwarp;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.wire.gen.Codes.RdmapOpcode;
import org.rdmascope.wire.gen.Codes.TerminateCause;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Iwarp;
import org.rdmascope.wire.gen.Names;

/**
 * A Terminate message, and what it quotes of the segment that drew it.
 *
 * @param cause layer, type and code, a nibble, a nibble and a byte
 */
record Terminate(
        int cause,
        Iwarp.@Nullable DdpControl control,
        Iwarp.@Nullable DdpTagged tagged,
        Iwarp.@Nullable DdpUntagged untagged,
        Iwarp.@Nullable RdmapReadRequest read) {
    private static final int MPA_LAYER = 0x20;

    /** A peer that objects to what its TCP has acknowledged does so within this time. */
    private static final long REACTION_NANOS = 100_000_000;

    /** {@code nothingSentYet} if no FPDU came before it, in either direction. */
    static @Nullable Terminate read(Cursor in, boolean nothingSentYet) {
        Iwarp.RdmapTerminate standard = in.peek(Headers.RDMAP_TERMINATE);
        Iwarp.SiwTerminate siw = in.peek(Headers.SIW_TERMINATE);
        if (standard == null || siw == null) {
            in.enter(Headers.RDMAP_TERMINATE);
            return null;
        }
        int standardCause = cause(standard.layer(), standard.errorType(), standard.errorCode());
        int siwCause = cause(siw.layer(), siw.errorType(), siw.errorCode());
        boolean standardFlags = standard.lengthValid() || standard.hasDdpHeader() || standard.hasRdmapHeader();
        boolean siwFlags = siw.lengthValid() || siw.hasDdpHeader() || siw.hasRdmapHeader();
        // The flags tell the two bit orders apart. Without any, only one reading may make sense.
        boolean siwMakesSense =
                isKnown(siwCause) && (!isKnown(standardCause) || (nothingSentYet && siwCause >> 8 == MPA_LAYER));
        boolean isSiw = !standardFlags && (siwFlags || siwMakesSense);
        int cause = isSiw ? siwCause : standardCause;
        in.dissection().addNumber(Fields.IWARP_RDMA_TERM_CAUSE, cause, in.ahead(2));
        in.enter(isSiw ? Headers.SIW_TERMINATE : Headers.RDMAP_TERMINATE);
        if (!(isSiw ? siw.hasDdpHeader() : standard.hasDdpHeader())) {
            return new Terminate(cause, null, null, null, null);
        }
        in.enter(Headers.TERMINATED_LENGTH);
        return readQuoted(in, cause, isSiw ? siw.hasRdmapHeader() : standard.hasRdmapHeader());
    }

    private static Terminate readQuoted(Cursor in, int cause, boolean hasRdmapHeader) {
        Iwarp.DdpControl control = in.peek(Headers.DDP_CONTROL);
        if (control == null) {
            return new Terminate(cause, null, null, null, null);
        }
        int size = Headers.DDP_CONTROL.size() + (control.tagged() ? Headers.DDP_TAGGED : Headers.DDP_UNTAGGED).size();
        in.dissection().addBytes(Fields.IWARP_RDMA_TERM_DDP_H, in.ahead(size));
        in.dissection()
                .addNumber(Fields.IWARP_RDMA_QUOTED_OPCODE, control.opcode(), in.take(Headers.DDP_CONTROL.size()));
        Iwarp.QuotedTagged tagged = control.tagged() ? in.read(Headers.QUOTED_TAGGED) : null;
        Iwarp.QuotedUntagged untagged = control.tagged() ? null : in.read(Headers.QUOTED_UNTAGGED);
        Iwarp.QuotedReadRequest read = null;
        if (hasRdmapHeader && control.opcode() == RdmapOpcode.READ_REQUEST) {
            in.dissection().addBytes(Fields.IWARP_RDMA_TERM_RDMA_H, in.ahead(Headers.QUOTED_READ_REQUEST.size()));
            read = in.read(Headers.QUOTED_READ_REQUEST);
        }
        return new Terminate(
                cause,
                control,
                tagged == null ? null : tagged.header(),
                untagged == null ? null : untagged.header(),
                read == null ? null : read.header());
    }

    private static int cause(long layer, long type, int code) {
        return (int) (layer << 12 | type << 8) | code;
    }

    private static boolean isKnown(int cause) {
        return Names.TERMINATE_CAUSE.find(cause) != null;
    }

    String signal() {
        return "Terminate " + (cause >> 12) + "/" + (cause >> 8 & 0xf) + "/" + (cause & 0xff);
    }

    Refusal.Kind kind() {
        // Remote protection errors of RDMAP, and DDP's errors on tagged buffers other than a wrong version.
        if (cause >> 8 == 0x01
                || (cause >> 8 == 0x11 && cause != TerminateCause.INVALID_DDP_VERSION_IN_A_TAGGED_SEGMENT)) {
            return Refusal.Kind.ACCESS;
        }
        return switch (cause) {
            case TerminateCause.NO_RECEIVE_BUFFER_AVAILABLE -> Refusal.Kind.NO_RECEIVE_BUFFER;
            case TerminateCause.MESSAGE_TOO_LONG_FOR_THE_RECEIVE_BUFFER -> Refusal.Kind.MESSAGE_TOO_LONG;
            default -> Refusal.Kind.OTHER;
        };
    }

    String applicationError(@Nullable Operation culprit) {
        if (culprit != null && culprit.kind.needsResponse()) {
            return kind() == Refusal.Kind.ACCESS
                    ? "IBV_WC_REM_ACCESS_ERR, or IBV_WC_WR_FLUSH_ERR on some drivers"
                    : "IBV_WC_WR_FLUSH_ERR";
        }
        return (kind() == Refusal.Kind.MESSAGE_TOO_LONG ? "IBV_WC_LOC_LEN_ERR at the receiver; " : "")
                + "a disconnect, and IBV_WC_WR_FLUSH_ERR on later work; a Send or WRITE may have completed with success already";
    }

    /** Equal requests have equal headers. Then it is the first that misused its key or, failing that, the first after whose arrival the peer neither waited nor sent anything else. */
    @Nullable
    Operation culpritAmong(List<Operation> oldestFirst, long peersLastFrame, long now) {
        List<Operation> quoted = oldestFirst.stream().filter(this::quotes).toList();
        return quoted.stream()
                .filter(request -> request.keyUse.isMisuse())
                .findFirst()
                .or(() -> quoted.stream()
                        .filter(request -> request.responseFrame == 0
                                || (request.responseFrame > peersLastFrame && now - request.lastTime < REACTION_NANOS))
                        .findFirst())
                .orElse(quoted.isEmpty() ? null : quoted.get(quoted.size() - 1));
    }

    private boolean quotes(Operation operation) {
        if (read != null) {
            return operation.kind == OperationKind.READ
                    && operation.key == read.sourceStag()
                    && operation.address == read.sourceOffset()
                    && operation.length == read.lenRead();
        }
        if (tagged != null && control != null) {
            boolean isWrite = control.opcode() == RdmapOpcode.WRITE;
            long offset = tagged.offset() - operation.address;
            return isWrite
                    && operation.kind == OperationKind.WRITE
                    && operation.key == tagged.stag()
                    && offset >= 0
                    && (operation.length == Operation.NONE || offset < Math.max(1, operation.length));
        }
        return untagged != null
                && operation.sequence == untagged.msn()
                && (untagged.queue() == 0) == (operation.kind == OperationKind.SEND);
    }
}
