package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.IbPacket;

/** A UD packet of a program, as against a management datagram. {@code connection} is null for multicast. */
public record Datagram(IbPacket packet, @Nullable Connection connection) {
    public static final int MULTICAST_QP = 0xff_ffff;
}
