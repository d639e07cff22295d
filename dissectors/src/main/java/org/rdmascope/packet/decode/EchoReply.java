package org.rdmascope.packet.decode;

/** The answer to a ping. */
public final class EchoReply extends Packet {}
