package org.rdmascope.analysis.flows;

import org.rdmascope.model.Address;
import org.rdmascope.model.Moment;

/** A host began to send data after a silence, and has now stopped again. */
public record Burst(Address host, Address firstReceiver, Moment start, long end, long bytes) {
    /** A shorter silence does not end a burst. */
    public static final long SILENCE = 50_000;

    /** A smaller packet is taken for control traffic, which a late host may still send on time. */
    static final int SMALLEST_PAYLOAD = 256;
}
