package org.rdmascope.protocol.spi;

import org.rdmascope.transport.event.Operation;

/** A message that breaks its protocol's rules. */
public sealed interface Violation {
    Operation message();

    /** {@code what} names the part that is too long, such as "Text Response". */
    record TooLong(Operation message, String what, long bytes, Limit limit) implements Violation {}

    record WrongQueue(Operation message, int queue, int named) implements Violation {}
}
