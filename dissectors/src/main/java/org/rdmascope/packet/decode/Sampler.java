package org.rdmascope.packet.decode;

import org.rdmascope.model.Address;

/** The switch, and its port or other source, that took an sFlow sample. */
public record Sampler(Address agent, long source) {}
