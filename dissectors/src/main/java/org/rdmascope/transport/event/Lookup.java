package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.IbPacket;

/**
 * A request or reply of the CM's service id resolution (SIDR), by which a client learns a UD service's QP and Q_Key.
 *
 * @param reply null in a request
 */
public record Lookup(
        IbPacket packet,
        long requestId,
        long serviceId,
        @Nullable Reply reply) {
    public record Reply(int status, int qp, long queueKey) {}
}
