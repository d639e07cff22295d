package org.rdmascope.transport.event;

import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.ManagementDatagram;

/** A management datagram of any class but the CM's. */
public record ManagementSeen(IbPacket packet, ManagementDatagram datagram) {}
