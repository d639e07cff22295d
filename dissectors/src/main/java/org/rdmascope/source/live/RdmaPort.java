package org.rdmascope.source.live;

import org.jspecify.annotations.Nullable;

/**
 * What sysfs says of one port of an RDMA device.
 *
 * @param driver {@code rxe}, {@code siw}, or the kernel's driver of the adapter
 * @param linkLayer {@code InfiniBand} or {@code Ethernet}
 * @param state such as {@code active} or {@code down}
 */
public record RdmaPort(
        String device,
        int number,
        String driver,
        String linkLayer,
        String state,
        @Nullable String netdev) {
    RdmaPort withNetdev(@Nullable String name) {
        return new RdmaPort(device, number, driver, linkLayer, state, name);
    }

    /** Whether its packets pass through the kernel's network stack. */
    public boolean isSoftware() {
        return driver.equals("rxe") || driver.equals("siw");
    }

    public boolean isInfiniband() {
        return linkLayer.equals("InfiniBand");
    }

    String describe() {
        return "RDMA, driver " + driver + ", port " + number + ", " + linkLayer + ", " + state + ", "
                + (netdev == null ? "no netdev" : "netdev " + netdev);
    }
}
