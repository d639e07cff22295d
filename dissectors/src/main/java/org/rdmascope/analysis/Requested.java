package org.rdmascope.analysis;

import org.rdmascope.transport.event.Operation;

/** A message has begun, in what may be a turn of a ping-pong. Those of a connection come in the order of the wire, which finished ones need not. */
public record Requested(Operation operation) {
    /** A side that sends more than this at a stretch is not taking turns, and only the next of its messages is told. */
    public static final int LONGEST_TURN = 8;
}
