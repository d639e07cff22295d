package org.rdmascope.wire;

/**
 * Where a header holds a field.
 *
 * @param scale the unit of the stored number, such as 4 for a length in words that is shown in bytes
 */
public record Slot(Field field, int bitOffset, int bitWidth, boolean littleEndian, int scale) {
    public int firstByte() {
        return bitOffset >>> 3;
    }

    /** The offset just past the last byte that holds a bit of the field. */
    public int endByte() {
        return (bitOffset + bitWidth + 7) >>> 3;
    }

    /** The value of a field of at most 64 bits, in a header that starts at {@code header}. */
    public long read(byte[] bytes, int header) {
        int first = header + firstByte();
        int end = header + endByte();
        long value = 0;
        for (int i = first; i < end; i++) {
            value = value << 8 | (bytes[littleEndian ? first + end - 1 - i : i] & 0xff);
        }
        value >>>= -(bitOffset + bitWidth) & 7;
        return (value & (-1L >>> (64 - bitWidth))) * scale;
    }
}
