package org.rdmascope.transport.copies;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** Whether one host numbers its packets, and whether the capture has lately held nearly all of them twice. */
final class SenderHabit {
    /** For packets with no IP id to go by. Later than this, a repeat is more likely its sender's. */
    private static final long UNNUMBERED_HORIZON_NANOS = 10_000_000;
    /** Long enough that the copies still on their way at its end do not matter. */
    private static final long WINDOW_NANOS = 4 * UNNUMBERED_HORIZON_NANOS;

    /** The shortest time-out of any adapter. */
    private static final long QUICKEST_RESEND_NANOS = 4000;

    private static final int WINDOW_PACKETS = 64;

    private enum Capture {
        UNKNOWN,
        SINGLE,
        DOUBLED
    }

    final Address sender;

    /** Its last packet, with its place among those of all senders. */
    long lastPrint;

    long lastPlace;

    /** When it last asked for packets again. */
    long lastRetryTime = Long.MIN_VALUE;

    private Capture capture = Capture.UNKNOWN;
    private @Nullable Suspicion pending;
    private boolean numbers;
    private int lastFlow = -1;
    private int lastIdentification;
    private long windowStart;
    private int packets;
    private int seenTwice;
    private int backToBack;

    SenderHabit(Address sender) {
        this.sender = sender;
    }

    void sent(int flow, int identification, long time) {
        if (flow == lastFlow) {
            numbers = identification != lastIdentification;
        }
        lastFlow = flow;
        lastIdentification = identification;
        if (packets >= WINDOW_PACKETS && time - windowStart >= WINDOW_NANOS) {
            if (pending != null) {
                pending.expire();
            }
            capture = mostlyTwice() ? Capture.DOUBLED : Capture.SINGLE;
            packets = 0;
            seenTwice = 0;
            backToBack = 0;
        }
        if (packets++ == 0) {
            windowStart = time;
        }
    }

    /**
     * @param repeat 1 for the first time that the packet is seen again
     * @param askedFor whether a NAK has passed since the original
     */
    @Nullable
    Suspicion repeated(int repeat, long lag, boolean adjacent, boolean askedFor, Supplier<@Nullable SenderHabit> peer) {
        if (adjacent && lag < QUICKEST_RESEND_NANOS && repeat == 1) {
            seenTwice++;
            backToBack++;
            return Suspicion.CERTAIN;
        }
        boolean suspected = capture == Capture.DOUBLED || pending != null || (numbers && seenTwice > 1);
        if ((askedFor && !suspected) || (!numbers && lag > UNNUMBERED_HORIZON_NANOS)) {
            return null;
        }
        seenTwice += repeat == 1 ? 1 : repeat == 2 && !numbers ? -1 : 0;
        backToBack += adjacent && repeat == 1 ? 1 : 0;
        if (numbers) {
            return Suspicion.CERTAIN;
        }
        // A mirror doubles the resends too, so every second one is the sender's.
        if (repeat % 2 == 0 || capture == Capture.SINGLE) {
            return null;
        }
        if (capture == Capture.DOUBLED) {
            return Suspicion.CERTAIN;
        }
        if (pending == null) {
            pending = new Suspicion(() -> judge(peer.get()));
        }
        return pending;
    }

    private boolean mostlyTwice() {
        return 3L * seenTwice >= 2L * packets;
    }

    /** A few packets may all have been sent again in one go, but then not each right after itself, nor their answers. */
    private boolean judge(@Nullable SenderHabit peer) {
        pending = null;
        if (packets < WINDOW_PACKETS) {
            return numbers
                    || (mostlyTwice() && (peer == null || peer.seenTwice > 0 || backToBack >= Math.min(2, packets)));
        }
        capture = mostlyTwice() ? Capture.DOUBLED : Capture.SINGLE;
        return numbers || capture == Capture.DOUBLED;
    }
}
