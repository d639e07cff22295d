package org.rdmascope.transport.event;

import org.rdmascope.packet.decode.IbPacket;

/** A packet with a bad CRC, among good ones, that names a queue pair which no other packet does. */
public record StrayCorruption(IbPacket packet) {}
