package org.rdmascope.packet.decode;

import java.util.Arrays;
import java.util.zip.CRC32;
import org.rdmascope.model.Transport;
import org.rdmascope.wire.WireStream;
import org.rdmascope.wire.gen.Headers;

/** Recomputes the invariant and the variant CRC. */
public final class InfinibandCrc {
    /** Stands for the LRH wherever a GRH or IP header follows it, or there is none. */
    private static final int MASKED_LRH = 8;

    private static final int VCRC_POLYNOMIAL = 0xd008;
    private static final char[] VCRC_TABLE = new char[256];

    /** Small packets are copied whole, since one call to the CRC costs more than the copy. */
    private static final int COPY_LIMIT = 256;

    static {
        for (int i = 0; i < VCRC_TABLE.length; i++) {
            int value = i;
            for (int bit = 0; bit < 8; bit++) {
                value = value >>> 1 ^ ((value & 1) != 0 ? VCRC_POLYNOMIAL : 0);
            }
            VCRC_TABLE[i] = (char) value;
        }
    }

    private final CRC32 crc = new CRC32();
    private final WireStream stream = new WireStream();
    private final byte[] masked = new byte[MASKED_LRH + COPY_LIMIT];

    public InfinibandCrc() {
        Arrays.fill(masked, (byte) 0xff);
    }

    Checksum invariant(Transport transport, byte[] bytes, int start, int bth, int end) {
        long right = invariantOf(transport, bytes, start, bth, end);
        return right < 0
                ? Checksum.NOT_CHECKABLE
                : Checksum.of(right == stream.at(bytes, end).readU4le());
    }

    /** Software that leaves the IPv4 id to its kernel computes the ICRC over a 0. */
    boolean fitsZeroIdentification(byte[] bytes, int start, int bth, int end) {
        byte[] changed = Arrays.copyOfRange(bytes, start, end + Long.BYTES);
        Arrays.fill(changed, 4, 6, (byte) 0);
        return invariant(Transport.ROCEV2, changed, 0, bth - start, end - start) == Checksum.GOOD;
    }

    /** The arguments are indexes: of the first covered header, of the BTH, and of the ICRC itself. -1 if unknown. */
    public long invariantOf(Transport transport, byte[] bytes, int start, int bth, int end) {
        int copied = Math.min(end - start, COPY_LIMIT);
        if (bth - start + Headers.BTH.size() > copied) {
            return -1;
        }
        System.arraycopy(bytes, start, masked, MASKED_LRH, copied);
        boolean localOnly = transport == Transport.INFINIBAND && bth - start == Headers.LRH.size();
        int maskedBth = MASKED_LRH + bth - start;
        if (localOnly) {
            setOnes(MASKED_LRH, 0xf0); // virtual lane
        } else if (transport == Transport.ROCEV2 && (bytes[start] & 0xf0) == 0x40) {
            setOnes(MASKED_LRH + 1, 0xff); // type of service
            setOnes(MASKED_LRH + 8, 0xff); // time to live
            setOnes(MASKED_LRH + 10, 0xff); // checksum
            setOnes(MASKED_LRH + 11, 0xff);
        } else {
            setOnes(MASKED_LRH, 0x0f); // traffic class and flow label
            Arrays.fill(masked, MASKED_LRH + 1, MASKED_LRH + 4, (byte) 0xff);
            setOnes(MASKED_LRH + 7, 0xff); // hop limit
        }
        if (transport == Transport.ROCEV2) {
            setOnes(maskedBth - 2, 0xff); // UDP checksum
            setOnes(maskedBth - 1, 0xff);
        }
        setOnes(maskedBth + 4, 0xff); // FECN and BECN
        int from = localOnly ? MASKED_LRH : 0;
        crc.reset();
        crc.update(masked, from, MASKED_LRH + copied - from);
        if (start + copied < end) {
            crc.update(bytes, start + copied, end - start - copied);
        }
        return crc.getValue();
    }

    private void setOnes(int index, int mask) {
        masked[index] = (byte) (masked[index] | mask);
    }

    static Checksum variant(byte[] bytes, int start, int length) {
        return Checksum.of(variantOf(bytes, start, length)
                == new WireStream().at(bytes, start + length).readU2le());
    }

    public static int variantOf(byte[] bytes, int start, int length) {
        int value = 0xffff;
        for (int i = start; i < start + length; i++) {
            value = value >>> 8 ^ VCRC_TABLE[(value ^ bytes[i]) & 0xff];
        }
        return value ^ 0xffff;
    }
}
