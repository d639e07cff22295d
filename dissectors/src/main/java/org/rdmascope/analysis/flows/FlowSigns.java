package org.rdmascope.analysis.flows;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.FrameCount;
import org.rdmascope.packet.decode.Packet;

/** What a flow has shown in one window of congestion, or of a change in its class. Most flows never need one. */
final class FlowSigns {
    /** An adapter sends the CNP that belongs to a NAK right before or after it. */
    private static final long WITH_A_NAK = 20_000;

    private static final long NEVER = Long.MIN_VALUE / 2;

    FrameCount trimmed = FrameCount.NONE;
    FrameCount marked = FrameCount.NONE;
    private FrameCount cnps = FrameCount.NONE;
    private FrameCount changed = FrameCount.NONE;
    private int changedClass;
    private long lastNak = NEVER;
    private long lastCnp = NEVER;
    private long cnpsWithNaks;

    /** Returns whether it came with a NAK. */
    boolean notified(Packet cnp) {
        cnps = cnps.and(cnp.moment());
        lastCnp = cnp.time;
        return pairCnpWithNak();
    }

    /** Returns whether it came with a CNP. */
    boolean askedAgain(Packet nak) {
        lastNak = nak.time;
        return pairCnpWithNak();
    }

    private boolean pairCnpWithNak() {
        if (Math.abs(lastCnp - lastNak) > WITH_A_NAK) {
            return false;
        }
        cnpsWithNaks++;
        lastCnp = NEVER;
        lastNak = NEVER;
        return true;
    }

    void changedClass(int to, Packet packet) {
        changedClass = changed.any() ? changedClass : to;
        changed = changed.and(packet.moment());
    }

    boolean hasChangedClass() {
        return changed.any();
    }

    FlowWindow.@Nullable ClassChange classChange(int before) {
        return changed.any() ? new FlowWindow.ClassChange(before, changedClass, changed) : null;
    }

    FlowWindow.Congestion congestion(@Nullable HostMeter receiver) {
        return new FlowWindow.Congestion(
                marked,
                cnps,
                cnpsWithNaks,
                trimmed,
                receiver != null && receiver.marksReceived > 0,
                receiver != null && receiver.cnpsSent > 0);
    }

    void beginWindow() {
        marked = FrameCount.NONE;
        cnps = FrameCount.NONE;
        cnpsWithNaks = 0;
        trimmed = FrameCount.NONE;
        changed = FrameCount.NONE;
    }
}
