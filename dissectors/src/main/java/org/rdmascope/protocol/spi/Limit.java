package org.rdmascope.protocol.spi;

/**
 * A length that the two sides agreed on.
 *
 * @param name the protocol's own
 * @param frame the frame that stated it
 */
public record Limit(String name, long bytes, long frame) {}
