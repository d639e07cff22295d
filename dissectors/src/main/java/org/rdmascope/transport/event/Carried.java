package org.rdmascope.transport.event;

import org.rdmascope.packet.dissection.Payload;

/** Bytes of a Send, a WRITE or the response to a READ. A resend tells them again, and may make good what its first copy lacked.
 *
 * @param offset from the message's first byte, or from the first that the capture holds if it lacks the start
 * @param isCorrupt whether their packet failed its CRC */
public record Carried(Operation message, long offset, Payload part, boolean lacksStart, boolean isCorrupt) {}
