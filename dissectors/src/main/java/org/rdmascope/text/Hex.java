package org.rdmascope.text;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** The spellings of keys, addresses and queue pairs that all outputs share. */
public final class Hex {
    private static final HexFormat DIGITS = HexFormat.of();

    private Hex() {}

    public static String key(long key) {
        return "0x" + DIGITS.toHexDigits((int) key);
    }

    public static String address(long address) {
        return "0x" + DIGITS.toHexDigits(address);
    }

    /** The same in ASCII, into an array. Returns the index after it. */
    public static int address(long address, byte[] into, int at) {
        int end = at;
        into[end++] = '0';
        into[end++] = 'x';
        for (int shift = Long.SIZE - 4; shift >= 0; shift -= 4) {
            into[end++] = (byte) DIGITS.toLowHexDigit((int) (address >>> shift));
        }
        return end;
    }

    public static String qp(int qp) {
        return "0x" + DIGITS.toHexDigits(qp, 6);
    }

    public static String partitionKey(int key) {
        return "0x" + DIGITS.toHexDigits((short) key);
    }

    public static String bytes(byte[] bytes) {
        return DIGITS.formatHex(bytes);
    }

    /** Without the zeros that the CM pads private data with. */
    public static String withoutPadding(byte[] bytes) {
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] == 0) {
            end--;
        }
        return end == 0 ? "" : DIGITS.formatHex(bytes, 0, end);
    }

    public static String mac(long mac) {
        return HexFormat.ofDelimiter(":")
                .formatHex(ByteBuffer.allocate(Long.BYTES).putLong(mac).array(), 2, Long.BYTES);
    }
}
