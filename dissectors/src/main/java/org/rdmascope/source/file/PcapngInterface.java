package org.rdmascope.source.file;

import java.math.BigInteger;
import org.rdmascope.source.Origin;

/** What a pcapng file says about one interface. */
final class PcapngInterface {
    static final long INEXACT = -1;

    private static final BigInteger BILLION = BigInteger.valueOf(1_000_000_000L);

    final Origin origin;
    final int linkType;
    final long snapLength;
    long offsetSeconds;
    long interfaceDrops = -1;
    long systemDrops = -1;
    private BigInteger ticksPerSecond = BigInteger.valueOf(1_000_000);

    /** 0 if a tick is no whole number of nanoseconds. */
    private long nanosPerTick;

    private long mostTicks;

    PcapngInterface(Origin origin, int linkType, long snapLength) {
        this.origin = origin;
        this.linkType = linkType;
        this.snapLength = snapLength;
    }

    /** The top bit chooses a negative power of two over one of ten. */
    void setResolution(int code) {
        ticksPerSecond = BigInteger.valueOf(code >= 0x80 ? 2 : 10).pow(code & 0x7f);
        BigInteger[] division = BILLION.divideAndRemainder(ticksPerSecond);
        nanosPerTick = division[1].signum() == 0 ? division[0].longValue() : 0;
        mostTicks = Long.MAX_VALUE / Math.max(1, nanosPerTick);
    }

    /** Nanoseconds since 1970, or {@link #INEXACT} if it takes {@link #exactNanos} to tell. */
    long nanos(long high, long low) {
        long ticks = high << 32 | low;
        boolean fits = offsetSeconds == 0 && ticks >= 0 && ticks <= mostTicks && nanosPerTick != 0;
        return fits ? ticks * nanosPerTick : INEXACT;
    }

    BigInteger exactNanos(long high, long low) {
        return BigInteger.valueOf(high)
                .shiftLeft(32)
                .add(BigInteger.valueOf(low))
                .multiply(BILLION)
                .divide(ticksPerSecond)
                .add(BigInteger.valueOf(offsetSeconds).multiply(BILLION));
    }
}
