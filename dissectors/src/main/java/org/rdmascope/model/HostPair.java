package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Two hosts, in either direction. */
public record HostPair(Address lower, Address higher) implements Serializable {
    public static HostPair of(Address one, Address other) {
        return one.compareTo(other) <= 0 ? new HostPair(one, other) : new HostPair(other, one);
    }

    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HostPair that && lower.equals(that.lower) && higher.equals(that.higher);
    }

    @Override
    public int hashCode() {
        return lower.hashCode() * 31 + higher.hashCode();
    }

    public boolean has(Address host) {
        return lower.equals(host) || higher.equals(host);
    }
}
