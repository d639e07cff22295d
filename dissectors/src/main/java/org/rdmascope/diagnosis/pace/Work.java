package org.rdmascope.diagnosis.pace;

/**
 * A kind of work whose times can be compared.
 *
 * @param name of the command or the operation
 * @param sizeClass the bit length of its size
 */
record Work(Measure measure, String name, int sizeClass) {
    /** What a level's samples are, and the two parts of each. */
    enum Measure {
        /** A command's latency; the target's part and the network's. */
        COMMAND,
        /** From a message's first packet to its answer; the transfer, and the wait after it. */
        MESSAGE,
        /** From the peer's message to this host's next; the wait for the acknowledgment, and the rest. */
        TURN,
        /** The time for a mebibyte. */
        RATE
    }

    static int sizeClass(long bytes) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, bytes));
    }
}
