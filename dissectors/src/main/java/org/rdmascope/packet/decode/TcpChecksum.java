package org.rdmascope.packet.decode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Payload;

/** Checks the checksum of a TCP segment with data, while its bytes are at hand. */
public final class TcpChecksum {
    private static final int TCP = 6;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private TcpChecksum() {}

    public static Checksum of(TcpSegment segment) {
        Payload data = segment.payload;
        int length = segment.headerLength + data.length();
        if (!data.isWhole() || length > 0xffff) {
            return Checksum.NOT_CHECKABLE;
        }
        long addresses = sum(segment.source) + sum(segment.destination) + TCP;
        // With offload, the sender's own capture holds only what its stack prepared for the adapter.
        if (segment.checksum == 0
                || segment.checksum == fold(addresses + length)
                || segment.checksum == fold(addresses)) {
            return Checksum.NOT_CHECKABLE;
        }
        return Checksum.of(
                fold(addresses + length + sum(data.bytes(), data.offset() - segment.headerLength, length)) == 0xffff);
    }

    /** The 0xffff of a mapped IPv4 address is a zero in this arithmetic. */
    private static long sum(Address address) {
        return halves(address.high()) + halves(address.low());
    }

    private static long sum(byte[] bytes, int from, int length) {
        long sum = 0;
        int at = 0;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            sum += halves((long) LONGS.get(bytes, from + at));
        }
        for (; at < length; at++) {
            sum += (bytes[from + at] & 0xffL) << ((at & 1) == 0 ? 8 : 0);
        }
        return sum;
    }

    private static long halves(long word) {
        return (word >>> 32) + (word & 0xffff_ffffL);
    }

    private static int fold(long sum) {
        return (int) ((sum - 1) % 0xffff) + 1;
    }
}
