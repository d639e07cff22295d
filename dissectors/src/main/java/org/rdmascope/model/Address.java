package org.rdmascope.model;

import java.io.Serializable;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A host: an IP address, a GID or a LID. IPv4 is held in its mapped form, which is also its GID. */
public record Address(long high, long low) implements Comparable<Address>, Serializable {
    private static final long IPV4_MAPPED = 0xffff_0000_0000L;

    /** A reserved multicast scope, so no real address has it. */
    private static final long LID_PREFIX = -1L;

    public static final Address NONE = new Address(0, 0);

    public static Address ipv4(long value) {
        return new Address(0, IPV4_MAPPED | value);
    }

    public static Address lid(int value) {
        return new Address(LID_PREFIX, value);
    }

    public boolean isIpv4() {
        return high == 0 && (low & ~0xffff_ffffL) == IPV4_MAPPED;
    }

    public boolean isLid() {
        return high == LID_PREFIX && low >>> 16 == 0;
    }

    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Address that && low == that.low && high == that.high);
    }

    @Override
    public int hashCode() {
        return Long.hashCode((high * 31 + low) * 0x9e3779b97f4a7c15L);
    }

    /** A hash that sets similar addresses far apart, so that a small number may be added to it. */
    public long scrambled() {
        long mixed = (high * 0xbf58476d1ce4e5b9L + low) * 0x9e3779b97f4a7c15L;
        return (mixed ^ mixed >>> 32) * 0xbf58476d1ce4e5b9L;
    }

    @Override
    public String toString() {
        if (isLid()) {
            return "LID " + low;
        }
        if (isIpv4()) {
            return (low >>> 24 & 0xff) + "." + (low >>> 16 & 0xff) + "." + (low >>> 8 & 0xff) + "." + (low & 0xff);
        }
        return ipv6Text();
    }

    /** RFC 5952: the longest run of two or more zero groups becomes "::". */
    private String ipv6Text() {
        int bestStart = -1;
        int bestLength = 1;
        for (int i = 0, run = 0; i < 8; i++) {
            run = group(i) == 0 ? run + 1 : 0;
            if (run > bestLength) {
                bestLength = run;
                bestStart = i - run + 1;
            }
        }
        return bestStart < 0 ? groups(0, 8) : groups(0, bestStart) + "::" + groups(bestStart + bestLength, 8);
    }

    private String groups(int from, int to) {
        StringJoiner text = new StringJoiner(":");
        for (int i = from; i < to; i++) {
            text.add(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index % 4))) & 0xffff;
    }

    @Override
    public int compareTo(Address other) {
        return high != other.high ? Long.compareUnsigned(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    /** With a port, in the form that people write. */
    public String withPort(int port) {
        return isLid() ? this + " port " + port : isIpv4() ? this + ":" + port : "[" + this + "]:" + port;
    }

    public boolean isLinkLocal() {
        return high == 0xfe80_0000_0000_0000L;
    }

    /** Its /24 or /64, which is the usual size of a subnet; null for a LID. */
    public @Nullable String subnet() {
        return isLid() ? null : isIpv4() ? new Address(0, low & ~0xffL) + "/24" : new Address(high, 0) + "/64";
    }
}
