package org.rdmascope.taps.match;

import org.rdmascope.packet.decode.Packet;

/** Some of the packets that were passed on before every tap had shown them, so that a late copy is known for one. */
public final class Passed {
    static final long NONE = Long.MIN_VALUE;

    private static final int WIDTH = 3;

    /** For each packet: its identity, the taps that saw it, and when. A newer one takes an older one's place. */
    private final long[] entries;

    private final int mask;

    public Passed(int bits) {
        entries = new long[WIDTH << bits];
        mask = (1 << bits) - 1;
    }

    /** A larger table with the same packets. */
    public Passed grownTo(int bits) {
        Passed larger = new Passed(bits);
        for (int at = 0; at < entries.length; at += WIDTH) {
            if (entries[at + 1] != 0) {
                larger.add(entries[at], entries[at + 1], entries[at + 2]);
            }
        }
        return larger;
    }

    public void add(Packet packet, Tap tap) {
        tap.packets++;
        add(Identity.ofTransmission(packet), tap.bit(), packet.time);
    }

    void add(long identity, long taps, long time) {
        int at = WIDTH * ((int) identity & mask);
        entries[at] = identity;
        entries[at + 1] = taps;
        entries[at + 2] = time;
    }

    /** When it was seen, if only by other taps than these; otherwise {@link #NONE}. */
    long seenByOthers(long identity, long taps) {
        int at = WIDTH * ((int) identity & mask);
        return entries[at] == identity && entries[at + 1] != 0 && (entries[at + 1] & taps) == 0
                ? entries[at + 2]
                : NONE;
    }
}
