package org.rdmascope.transport.event;

import org.rdmascope.packet.decode.IbPacket;

/** A packet with a BTH whose opcode no standard that rdmascope knows defines. */
public record UnknownOpcode(IbPacket packet) {}
