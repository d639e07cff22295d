package org.rdmascope.taps.judge;

import java.util.ArrayDeque;

/** The last acknowledgments of a flow. One is known to be lost only if what it covers is sent again. */
final class RecentAcks {
    private static final int KEPT = 16;

    private final ArrayDeque<Sent> acks = new ArrayDeque<>();

    /** @param end the first sequence number that it does not cover */
    void add(Sent ack, long end) {
        ack.end = end;
        acks.add(ack);
        if (acks.size() > KEPT) {
            acks.remove().settle(Fate.UNKNOWN);
        }
    }

    void resent(Sent resend) {
        Sent last = acks.peekLast();
        if (last != null && last.end > resend.start && last.isWellBefore(resend)) {
            last.refuse();
        }
        for (Sent ack : acks) {
            if (ack.end > resend.start && ack.isWellBefore(resend)) {
                ack.settle(Fate.NOT_TAKEN);
            }
        }
    }

    void close() {
        acks.forEach(ack -> ack.settle(Fate.UNKNOWN));
        acks.clear();
    }
}
