package org.rdmascope.diagnosis.pace;

import org.rdmascope.model.TimeSpan;

/** The work that one host has had another do so far. */
final class Load {
    /** Its sums at one moment, or their growth between two. */
    record Reading(long time, long count, long bytes, long openNanos, long busyNanos) {
        Reading since(Reading earlier) {
            return new Reading(
                    time - earlier.time,
                    count - earlier.count,
                    bytes - earlier.bytes,
                    openNanos - earlier.openNanos,
                    busyNanos - earlier.busyNanos);
        }

        /** How many were outstanding, while any was. */
        double depth() {
            return busyNanos == 0 ? 1 : (double) openNanos / (double) busyNanos;
        }

        double bitsPerSecond() {
            return 8e9 * (double) bytes / (double) Math.max(1, time);
        }

        double bytesWhileBusy() {
            return (double) bytes / (double) Math.max(1, busyNanos);
        }

        double perSecond() {
            return 1e9 * (double) count / (double) Math.max(1, time);
        }

        double idleShare() {
            return Math.max(0, 1 - (double) busyNanos / (double) Math.max(1, time));
        }
    }

    long count;
    long bytes;
    long busyNanos;
    private long first;
    private long openNanos;

    private long busyUntil = Long.MIN_VALUE;

    /** In the order of their ends. */
    void add(long from, long to, long moved) {
        first = count++ == 0 ? from : Math.min(first, from);
        bytes += moved;
        openNanos += Math.max(0, to - from);
        busyNanos += Math.max(0, to - Math.max(from, busyUntil));
        busyUntil = Math.max(busyUntil, to);
    }

    Reading now() {
        return new Reading(busyUntil, count, bytes, openNanos, busyNanos);
    }

    Reading whole() {
        return now().since(new Reading(first, 0, 0, 0, 0));
    }

    TimeSpan span() {
        return TimeSpan.between(first, busyUntil);
    }
}
