package org.rdmascope.source.file;

import java.math.BigInteger;
import org.rdmascope.source.Origin;

/** What a pcapng file says about one interface. */
final class PcapngInterface {
    private static final BigInteger BILLION = BigInteger.valueOf(1_000_000_000L);

    final Origin origin;
    final int linkType;
    final long snapLength;
    long offsetSeconds;
    long interfaceDrops = -1;
    long systemDrops = -1;
    private BigInteger ticksPerSecond = BigInteger.valueOf(1_000_000);

    /** 0 if a tick is no whole number of nanoseconds. */
    private long nanosPerTick = 1000;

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
    }

    long nanos(long high, long low) {
        long sinceOffset = nanosPerTick != 0
                ? (high << 32 | low) * nanosPerTick
                : BigInteger.valueOf(high)
                        .shiftLeft(32)
                        .add(BigInteger.valueOf(low))
                        .multiply(BILLION)
                        .divide(ticksPerSecond)
                        .longValue();
        return sinceOffset + offsetSeconds * 1_000_000_000L;
    }
}
