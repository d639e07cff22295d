package org.rdmascope.transport.ib;

/** Packet sequence numbers have 24 bits and wrap. Trackers unwrap them into positions that only grow. */
final class Psn {
    static final int LAST = 0xff_ffff;
    static final int SMALLEST_MTU = 256;
    static final int LARGEST_MTU = 4096;

    private Psn() {}

    /** How far {@code psn} lies after {@code reference}; negative if before. */
    static int distance(long reference, int psn) {
        return (psn - (int) reference) << 8 >> 8;
    }

    /** The position with this PSN that is nearest to {@code reference}. */
    static long unwrap(long reference, int psn) {
        return reference + distance(reference, psn);
    }

    /** How many packets a message takes, and so how many PSNs a READ request uses up. */
    static long span(long length, int mtu) {
        return Math.max(1, (length + mtu - 1) / mtu);
    }
}
