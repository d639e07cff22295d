package org.rdmascope.transport.event;

import org.rdmascope.packet.decode.TcpSegment;

/** The reset that answered a TCP SYN. Nothing in it says whether the SYN was meant for iWARP. */
public record RefusedConnect(TcpSegment reset) {}
