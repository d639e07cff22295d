package org.rdmascope.source.file;

import java.math.BigInteger;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;

/**
 * Turns a pcapng file's time stamps into nanoseconds since 1970, which reach to the year 2262. A file can state times
 * outside that range. Those keep their distances from each other, and continue from the time of the frame before them.
 */
final class PcapngClock {
    private static final BigInteger BILLION = BigInteger.valueOf(1_000_000_000L);

    private BigInteger shift = BigInteger.ZERO;
    private @Nullable String remark;
    private long now;

    long now() {
        return now;
    }

    void set(PcapngInterface source, long high, long low) {
        long quick = source.nanos(high, low);
        now = quick != PcapngInterface.INEXACT ? quick : inRange(source.exactNanos(high, low));
    }

    private long inRange(BigInteger stated) {
        if (fits(stated)) {
            return stated.longValue();
        }
        if (!fits(stated.subtract(shift))) {
            // The first such frame starts the second day, so that one stamped a little earlier still fits.
            shift = stated.subtract(BigInteger.valueOf(Math.max(now, TimeUnit.DAYS.toNanos(1))));
            remark = "The file dates this frame " + stated.divide(BILLION)
                    + " s after 1970, which is no time between 1970 and 2262. Dates from here on are arbitrary, and intervals right.";
        }
        return stated.subtract(shift).longValue();
    }

    private static boolean fits(BigInteger nanos) {
        return nanos.signum() >= 0 && nanos.bitLength() < Long.SIZE;
    }

    /** Tells the reader, on the frame at which the dates were moved. */
    void annotate(Frame frame) {
        if (remark != null) {
            frame.comments =
                    Stream.concat(frame.comments.stream(), Stream.of(remark)).toList();
            remark = null;
        }
    }
}
