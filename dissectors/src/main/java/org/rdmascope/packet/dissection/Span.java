package org.rdmascope.packet.dissection;

/** A run of bytes in a frame; {@code offset} counts from the frame's first byte. */
public record Span(long frame, int offset, int length) {}
