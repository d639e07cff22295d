package org.rdmascope.transport.ib;

import org.rdmascope.transport.event.Operation;

/** An operation with its place among its sender's PSNs: positions from {@code start} up to, not including, {@code end}. */
final class Request {
    final Operation operation;
    final long start;
    long end;

    /** Whether no more packets of the request itself will come. */
    boolean sent;

    /** The first position whose response has not been seen. */
    long nextResponse;

    long responseBytes;
    long responsesSeen;
    boolean holdsSlot;
    boolean responseEnded;
    long badCrcFrame;

    Request(Operation operation, long start) {
        this.operation = operation;
        this.start = start;
        end = start + 1;
        nextResponse = start;
    }

    boolean covers(long position) {
        return start <= position && position < end;
    }
}
