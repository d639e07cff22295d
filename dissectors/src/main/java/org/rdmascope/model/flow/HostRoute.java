package org.rdmascope.model.flow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** A sender and a receiver. */
public record HostRoute(Address from, Address to) implements Serializable {
    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HostRoute that && from.equals(that.from) && to.equals(that.to);
    }

    @Override
    public int hashCode() {
        return from.hashCode() * 31 + to.hashCode();
    }
}
