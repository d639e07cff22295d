package org.rdmascope.transport.stall;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.rdmascope.transport.event.Endpoint;

/** Learns from one sender's answered packets how long a round trip takes, and how large a packet gets through. */
final class Deliveries {
    private static final long NONE = Long.MAX_VALUE;
    private static final int MAX_SIZES = 8;

    private record Unanswered(long end, int size) {}

    private final Endpoint sender;
    /** Each larger than the one before, and than any delivered. */
    private @Nullable Deque<Unanswered> records;

    private int largestAwaited;
    private long timedEnd = NONE;
    private long timedAt;
    private long fastest;

    Deliveries(Endpoint sender) {
        this.sender = sender;
    }

    /** 0 if unknown. */
    long fastest() {
        return fastest;
    }

    void sent(long end, int size, long time) {
        if (timedEnd == NONE) {
            timedEnd = end;
            timedAt = time;
        }
        if (size > largestAwaited) {
            largestAwaited = size;
            records = records == null ? new ArrayDeque<>(2) : records;
            if (records.size() == MAX_SIZES) {
                records.removeLast();
            }
            records.add(new Unanswered(end, size));
        }
    }

    /** An answer can no longer be tied to one copy, and a stream may send the same bytes in smaller pieces. */
    void resent(long end, int size) {
        timedEnd = NONE;
        if (records != null) {
            records.removeIf(packet -> packet.size > size && packet.end >= end);
        }
        largestAwaited = sender.largestDelivered;
    }

    void answered(long position, long time) {
        if (position >= timedEnd) {
            timedEnd = NONE;
            roundTrip(time - timedAt);
        }
        while (records != null && !records.isEmpty() && records.getFirst().end <= position) {
            sender.largestDelivered = Math.max(sender.largestDelivered, records.remove().size);
            records = records.isEmpty() ? null : records;
        }
    }

    void roundTrip(long nanos) {
        if (nanos > 0) {
            fastest = fastest == 0 ? nanos : Math.min(fastest, nanos);
            sender.roundTrip = Math.max(nanos, sender.roundTrip - sender.roundTrip / 8);
        }
    }
}
