package org.rdmascope.transport.stall;

import org.rdmascope.packet.decode.Packet;

/** Reads from a sender's IPv4 ids the order in which it sent its packets, if it counts them up. */
public final class SendOrder {
    /** Linux adds a random step after a pause. */
    private static final int MAX_STEP = 8192;

    public enum Sent {
        EARLIER,
        LATER,
        UNKNOWN
    }

    private int newest;
    /** How many of the last few steps went forward. Random ids do so one time in eight. */
    private int forwardSteps = -1;

    public void newest(Packet packet) {
        int step = step(packet);
        forwardSteps = forwardSteps >= 0 && step > 0 && step < MAX_STEP
                ? Math.min(2, forwardSteps + 1)
                : Math.max(0, forwardSteps - 1);
        newest = packet.identification;
    }

    /** Beside the newest packet. */
    public Sent of(Packet packet) {
        int step = step(packet);
        return forwardSteps <= 0 || step == 0 || Math.abs(step) >= MAX_STEP
                ? Sent.UNKNOWN
                : step < 0 ? Sent.EARLIER : Sent.LATER;
    }

    private int step(Packet packet) {
        return (short) (packet.identification - newest);
    }
}
