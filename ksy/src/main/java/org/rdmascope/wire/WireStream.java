package org.rdmascope.wire;

import java.util.Arrays;

/**
 * The stream that the generated parsers read: a movable position in a byte array. It allocates nothing and checks no
 * limit of its own, since the caller compares the header's size with the bytes at hand first.
 */
public final class WireStream extends FixedHeaderStream {

    private byte[] bytes = new byte[0];
    private int start;

    /** In bits from the header's start: the only state that a read changes. */
    private int position;

    /** Points the stream at the first byte of a header. */
    public WireStream at(byte[] array, int offset) {
        if (bytes != array) { // Storing a reference costs a write barrier; comparing it does not.
            bytes = array;
        }
        start = offset;
        position = 0;
        return this;
    }

    @Override
    public int pos() {
        return position >>> 3;
    }

    @Override
    public void seek(int offset) {
        position = 8 * offset;
    }

    @Override
    public void seek(long offset) {
        seek((int) offset);
    }

    /** Grammars fill whole bytes with bit fields, so there is never anything to skip. */
    @Override
    public void alignToByte() {}

    @Override
    public long readBitsIntBe(int count) {
        int bit = position;
        position = bit + count;
        return bitsAt(bytes, start, bit, count);
    }

    /** At most 57 bits, or 64 from a byte boundary. */
    static long bitsAt(byte[] array, int header, int bit, int count) {
        int at = header + (bit >>> 3);
        long value = array[at] & (0xff >>> (bit & 7));
        int left = count + (bit & 7) - 8;
        // Most fields end within three bytes, and a loop costs the compiler more than it costs to run.
        if (left <= 0) {
            return value >>> -left;
        }
        if (left <= 8) {
            return (value << 8 | (array[at + 1] & 0xff)) >>> (8 - left);
        }
        if (left <= 16) {
            return (value << 16 | (array[at + 1] & 0xff) << 8 | (array[at + 2] & 0xff)) >>> (16 - left);
        }

        for (; left > 0; left -= 8) {
            value = value << 8 | (array[++at] & 0xff);
        }
        return value >>> -left;
    }

    /** Steps over whole bytes, and returns the index of the first. */
    private int take(int count) {
        int at = start + (position >>> 3);
        position += 8 * count;
        return at;
    }

    @Override
    protected byte[] readBytesNotAligned(long count) {
        int from = take((int) count);
        return Arrays.copyOfRange(bytes, from, from + (int) count);
    }

    @Override
    public byte[] readBytes(long count) {
        return readBytesNotAligned(count);
    }

    @Override
    public byte readS1() {
        return bytes[take(1)];
    }

    @Override
    public int readU1() {
        return bytes[take(1)] & 0xff;
    }

    @Override
    public int readU2be() {
        int at = take(2);
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    @Override
    public int readS4be() {
        int at = take(4);
        return bytes[at] << 24 | (bytes[at + 1] & 0xff) << 16 | (bytes[at + 2] & 0xff) << 8 | (bytes[at + 3] & 0xff);
    }

    @Override
    public long readS8be() {
        return readU4be() << 32 | readU4be();
    }

    @Override
    public short readS2be() {
        return (short) readU2be();
    }

    @Override
    public long readU4be() {
        return readS4be() & 0xffff_ffffL;
    }

    @Override
    public short readS2le() {
        return Short.reverseBytes(readS2be());
    }

    @Override
    public int readU2le() {
        return readS2le() & 0xffff;
    }

    @Override
    public int readS4le() {
        return Integer.reverseBytes(readS4be());
    }

    @Override
    public long readU4le() {
        return readS4le() & 0xffff_ffffL;
    }

    @Override
    public long readS8le() {
        return Long.reverseBytes(readS8be());
    }
}
