package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Whose one end of a connection is, as that end's host reports it.
 *
 * @param address the IP address that the connection was made from or to, which InfiniBand's packets do not carry; null,
 *     like {@code peerAddress}, unless the RDMA connection manager made the connection
 */
public record Owner(
        String host,
        String device,
        HostProcess process,
        @Nullable Address address,
        @Nullable Address peerAddress) implements Serializable {
    /** Such as {@code ib_write_bw (pid 1453) on node7, mlx5_0}. Any text can be a name. */
    public String describe() {
        return process.describe() + " on " + host + ", " + device;
    }
}
