package org.rdmascope.transport;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Packet;

/** Follows the connections of one family of transports. */
public interface Tracker {
    /** A reason to hold frames back: later ones may show which connection this one belongs to. */
    interface Wait {
        boolean isOver();

        /** The engine can wait no longer. */
        void expire();
    }

    /** Shows a packet ahead of {@link #accept}. Null if there is nothing to wait for. */
    default @Nullable Wait preview(Packet packet) {
        return null;
    }

    /** Returns whether the packet is RDMA traffic of this tracker's. */
    boolean accept(Packet packet);
}
