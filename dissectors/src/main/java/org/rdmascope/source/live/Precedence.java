package org.rdmascope.source.live;

import com.sun.jna.Pointer;
import java.util.concurrent.TimeUnit;

/**
 * Lets a thread that waits for packets run as soon as they come. Otherwise it waits milliseconds for its turn behind our
 * own compiler, collector and analysis, and a sniffer's buffers last less than one.
 */
final class Precedence {
    private static final long REVIEW_EVERY = TimeUnit.MILLISECONDS.toNanos(250);
    private static final double MOST_OF_A_PROCESSOR = 0.9;

    /** Once it has given way it shares its processor, so only a much smaller share shows that the flood is over. */
    private static final double CALM = 0.3;

    private final Pointer thread = Libc.currentThread();
    private final boolean isGranted = Libc.setRealTime(thread, true);
    private boolean isFlooded;
    private long reviewed = System.nanoTime();
    private long used = Libc.processorNanos(thread);

    private Precedence() {}

    /** For the calling thread. Real-time priority takes root, CAP_SYS_NICE or an RLIMIT_RTPRIO of 1. */
    static Precedence claim() {
        return new Precedence();
    }

    boolean isGranted() {
        return isGranted;
    }

    /**
     * Makes the thread an ordinary one while it never rests, since it would then keep the host's own work off its processor.
     * Call it often, from one other thread, and only while the thread lives.
     */
    void review() {
        long now = System.nanoTime();
        if (isGranted && now - reviewed >= REVIEW_EVERY) {
            long total = Libc.processorNanos(thread);
            boolean floods = total - used > (isFlooded ? CALM : MOST_OF_A_PROCESSOR) * (now - reviewed);
            if (floods != isFlooded && Libc.setRealTime(thread, !floods)) {
                isFlooded = floods;
            }
            reviewed = now;
            used = total;
        }
    }
}
