package org.rdmascope.model.flow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Owner;
import org.rdmascope.model.Side;

/**
 * One direction of a connection. In a sum of flows, what they do not have in common is null.
 *
 * @param toQp the queue pair that its packets name
 */
public record FlowId(
        @Nullable Integer connection,
        @Nullable Side side,
        @Nullable Address from,
        @Nullable Address to,
        @Nullable Integer fromQp,
        @Nullable Integer toQp,
        @Nullable Owner fromOwner,
        @Nullable Owner toOwner)
        implements Serializable {
    /** Null stands for every host. */
    public static FlowId between(@Nullable Address from, @Nullable Address to) {
        return new FlowId(null, null, from, to, null, null, null, null);
    }
}
