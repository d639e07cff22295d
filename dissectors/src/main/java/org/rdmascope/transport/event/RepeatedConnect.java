package org.rdmascope.transport.event;

import org.rdmascope.packet.decode.TcpSegment;

/** A TCP SYN that was sent again with no answer before it. Nothing in it says whether it was meant for iWARP. */
public record RepeatedConnect(TcpSegment syn) {}
