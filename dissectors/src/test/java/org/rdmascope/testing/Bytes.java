package org.rdmascope.testing;

import java.util.Arrays;
import java.util.HexFormat;

/** Builds big-endian byte strings for synthetic packets. */
public final class Bytes {
    private byte[] array = new byte[96];
    private int size;

    public static byte[] ofHex(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    /** The low {@code count} bytes of the value. */
    public Bytes number(long value, int count) {
        int at = grow(count);
        for (int i = 0; i < count; i++) {
            array[at + i] = (byte) (value >>> (8 * (count - 1 - i)));
        }
        return this;
    }

    public Bytes littleEndian(long value, int count) {
        return number(Long.reverseBytes(value) >>> (8 * (8 - count)), count);
    }

    public Bytes add(byte[] more) {
        int at = grow(more.length);
        System.arraycopy(more, 0, array, at, more.length);
        return this;
    }

    public Bytes zeros(int count) {
        grow(count);
        return this;
    }

    public Bytes padTo(int length) {
        return zeros(length - size);
    }

    private int grow(int count) {
        if (size + count > array.length) {
            array = Arrays.copyOf(array, 2 * (size + count));
        }
        size += count;
        return size - count;
    }

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, size);
    }
}
