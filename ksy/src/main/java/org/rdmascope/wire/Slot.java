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
        long value = WireStream.bitsAt(bytes, header, bitOffset, bitWidth);
        return (littleEndian ? Long.reverseBytes(value) >>> (Long.SIZE - bitWidth) : value) * scale;
    }
}
