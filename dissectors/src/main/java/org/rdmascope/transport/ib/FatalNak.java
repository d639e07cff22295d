package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.wire.gen.Names;

/** What a NAK says that ends its connection. */
final class FatalNak {
    private FatalNak() {}

    /** {@code position} is the one that it names, and {@code request} the one that covers it. */
    static Refusal read(
            IbPacket nak, Connection connection, Side by, @Nullable Request request, long position, int largestBefore) {
        Refusal.Kind kind = switch (nak.syndromeCode()) {
            case 1 -> Refusal.Kind.INVALID_REQUEST;
            case 2 -> Refusal.Kind.ACCESS;
            case 3 -> Refusal.Kind.REMOTE_OPERATION;
            default -> Refusal.Kind.OTHER;
        };
        return new Refusal(
                connection,
                by,
                nak.moment(),
                kind,
                "NAK 0x" + Integer.toHexString(nak.syndrome),
                Names.NAK_CODE.of(nak.syndromeCode()),
                request == null ? null : request.operation,
                switch (kind) {
                    case ACCESS -> "IBV_WC_REM_ACCESS_ERR";
                    case INVALID_REQUEST -> "IBV_WC_REM_INV_REQ_ERR";
                    case REMOTE_OPERATION -> "IBV_WC_REM_OP_ERR";
                    default -> "an error completion";
                },
                request == null
                        ? null
                        : new Refusal.Segment(
                                position == request.start && request.startSeen, request.fullSize, largestBefore));
    }
}
