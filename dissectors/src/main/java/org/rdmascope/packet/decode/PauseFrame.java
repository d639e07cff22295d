package org.rdmascope.packet.decode;

import java.util.List;

/** A global pause or a priority flow control frame. */
public final class PauseFrame extends Packet {
    /** The priority of a global pause. */
    public static final int ALL_PRIORITIES = -1;

    /** A quantum is 512 bit times; 0 quanta resume. */
    public record Pause(int priority, int quanta) {}

    public final long senderMac;
    public final List<Pause> pauses;

    PauseFrame(long senderMac, List<Pause> pauses) {
        this.senderMac = senderMac;
        this.pauses = pauses;
    }
}
