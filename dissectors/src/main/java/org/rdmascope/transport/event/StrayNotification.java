package org.rdmascope.transport.event;

import org.rdmascope.packet.decode.IbPacket;

/** A CNP for a queue pair that the capture shows no traffic of. */
public record StrayNotification(IbPacket cnp) {}
