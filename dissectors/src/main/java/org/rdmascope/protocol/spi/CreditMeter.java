package org.rdmascope.protocol.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Operation;

/**
 * Times one sender's waits for credits. The wire does not show that a sender had something to send, so a wait counts only
 * if it sent again at once when the credit came, or if the credit never came.
 */
public final class CreditMeter {
    private static final long LONG_WAIT = 1_000_000_000;
    private static final long AT_ONCE = 1_000_000;

    /** Short waits that add up to less than this are not worth a word. */
    private static final long NOTABLE = 1_000_000;

    private final Exchange exchange;
    private final Side sender;
    private @Nullable Operation lastCredit;
    private @Nullable Operation grant;
    private long shortWaits;
    private long shortNanos;
    private long longestShort;
    private List<Long> longestFrames = List.of();

    public CreditMeter(Exchange exchange, Side sender) {
        this.exchange = exchange;
        this.sender = sender;
    }

    /** A message that took a credit. */
    public void spent(Operation send, boolean wasTheLast) {
        if (lastCredit != null && grant != null) {
            long waited = grant.dataEndTime - lastCredit.dataEndTime;
            long reaction = send.firstTime - grant.dataEndTime;
            if (waited > 0 && reaction <= (waited < LONG_WAIT ? AT_ONCE : 50 * AT_ONCE)) {
                count(waited, lastCredit.firstFrame, grant.firstFrame, send.firstFrame);
            }
        }
        lastCredit = wasTheLast ? send : null;
        grant = null;
    }

    /** A message after which the sender has a credit. */
    public void granted(Operation send) {
        if (lastCredit != null && grant == null) {
            grant = send;
        }
    }

    private void count(long waited, long spentIn, long grantedIn, long resumedIn) {
        if (waited >= LONG_WAIT) {
            report(
                    Anomaly.Kind.CREDIT_STALL,
                    List.of(spentIn, grantedIn, resumedIn),
                    "it waited " + Words.duration(waited) + " for one",
                    waited);
            return;
        }
        shortWaits++;
        shortNanos += waited;
        if (waited > longestShort) {
            longestShort = waited;
            longestFrames = List.of(spentIn, grantedIn, resumedIn);
        }
    }

    public void tellWaits() {
        if (shortNanos >= NOTABLE) {
            report(
                    Anomaly.Kind.AT_CREDIT_LIMIT,
                    longestFrames,
                    Words.count(shortWaits, "short wait") + ", the longest " + Words.duration(longestShort),
                    shortNanos);
        }
        if (lastCredit != null && grant == null) {
            long waited = exchange.connection().lastTime - lastCredit.dataEndTime;
            if (waited >= LONG_WAIT) {
                report(
                        Anomaly.Kind.CREDIT_STALL,
                        List.of(lastCredit.firstFrame),
                        "none came in the last " + Words.duration(waited) + " of the connection",
                        waited);
            }
        }
    }

    private void report(Anomaly.Kind kind, List<Long> frames, String detail, long nanos) {
        exchange.report(new Anomaly(kind, sender, frames, detail, nanos));
    }
}
