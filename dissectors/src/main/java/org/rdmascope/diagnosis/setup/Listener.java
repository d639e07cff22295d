package org.rdmascope.diagnosis.setup;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** What a connect request is sent to. */
record Listener(Address address, int port) {
    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Listener that && port == that.port && address.equals(that.address);
    }

    @Override
    public int hashCode() {
        return 31 * address.hashCode() + port;
    }
}
