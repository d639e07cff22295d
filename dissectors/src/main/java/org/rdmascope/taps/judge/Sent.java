package org.rdmascope.taps.judge;

import org.jspecify.annotations.Nullable;

/** One transmission of a packet: how far the taps saw it go, and in the end its fate. */
public final class Sent {
    public static final long NOT_SEEN = -1;

    /** What a receiver gets to answer in, before its silence means something. */
    private static final long ANSWER_TIME = 1_000_000;

    /** At the first tap that has it, on the common clock. */
    public long time;

    /** How long packets take from the first tap to the last. */
    public long transit;

    /** Its places in the order of all sightings, at the first and at the last tap of its path. */
    public long departure = NOT_SEEN;

    public long arrival = NOT_SEEN;

    public boolean damaged;

    /** Of its flow. */
    public @Nullable Disorder disorder;

    /** The destination QP or port. */
    public int flow;

    public @Nullable HopLedger firstHop;

    /** The last hop that it entered, and its frame at that hop's upstream tap. */
    public @Nullable HopLedger lastHop;

    public long frame;

    public long frameInCapture;
    public @Nullable Absence absence;

    /** The sequence numbers that it takes, unwrapped. */
    long start;

    long end;
    boolean asksForAnswer;
    boolean endsMessage;
    boolean isResend;

    /** Sent while its receiver was waiting for an earlier packet. */
    boolean behindGap;

    /** The next transmission of the same bytes. */
    @Nullable
    Sent resend;

    private boolean settled;

    private boolean isAmidDisorder() {
        return disorder != null && disorder.isNear(time);
    }

    boolean arrivedIntact() {
        return arrival != NOT_SEEN && !damaged;
    }

    /** Whether an answer to this packet had the time to come back before {@code later} was sent. */
    boolean isWellBefore(Sent later) {
        return later.time - time > 2 * Math.max(transit, later.transit) + (arrival == NOT_SEEN ? 0 : ANSWER_TIME);
    }

    /** Only the first verdict counts. */
    public void settle(Fate fate) {
        if (settled) {
            return;
        }
        settled = true;
        if (lastHop != null) {
            lastHop.count(fate, damaged);
        }
        if (absence != null) {
            absence.settle(fate);
        }
    }

    /** It was not taken, and nothing before it explains that. If it got past the taps, it was lost behind them. */
    void refuse() {
        if (!settled && lastHop != null && arrivedIntact()) {
            if (isAmidDisorder()) {
                lastHop.refusedOutOfOrder();
            } else {
                lastHop.lostAfter(this);
            }
        }
        settle(Fate.NOT_TAKEN);
    }

    /** Packets of the same flow as this one never reached a tap. */
    void othersLostBefore(long count) {
        if (firstHop != null && !isAmidDisorder()) {
            firstHop.lostBefore(count);
        }
    }
}
