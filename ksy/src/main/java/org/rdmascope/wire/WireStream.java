package org.rdmascope.wire;

import java.util.Arrays;

/**
 * The stream that the generated parsers read: a movable position in a byte array. It allocates nothing and checks no
 * limit of its own, since the caller compares the header's size with the bytes at hand first.
 */
public final class WireStream extends FixedHeaderStream {
    private byte[] bytes = new byte[0];
    private int start;
    private int position;

    /** Points the stream at the first byte of a header. */
    public WireStream at(byte[] array, int offset) {
        if (bytes != array) { // Storing a reference costs a write barrier; comparing it does not.
            bytes = array;
        }
        start = offset;
        position = offset;
        bitsLeft = 0;
        return this;
    }

    @Override
    public int pos() {
        return position - start;
    }

    @Override
    public void seek(int offset) {
        position = start + offset;
        bitsLeft = 0;
    }

    @Override
    public void seek(long offset) {
        seek((int) offset);
    }

    @Override
    public void alignToByte() {
        bitsLeft = 0;
    }

    /** Reads at most 56 bits. Grammars fill whole bytes with bit fields, so no other read needs to align. */
    @Override
    public long readBitsIntBe(int count) {
        while (bitsLeft < count) {
            bits = bits << 8 | readU1();
            bitsLeft += 8;
        }
        bitsLeft -= count;
        return bits >>> bitsLeft & ((1L << count) - 1);
    }

    @Override
    protected byte[] readBytesNotAligned(long count) {
        position += (int) count;
        return Arrays.copyOfRange(bytes, position - (int) count, position);
    }

    @Override
    public byte[] readBytes(long count) {
        return readBytesNotAligned(count);
    }

    @Override
    public byte readS1() {
        return bytes[position++];
    }

    @Override
    public int readU1() {
        return bytes[position++] & 0xff;
    }

    @Override
    public int readU2be() {
        int at = position;
        position = at + 2;
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    @Override
    public int readS4be() {
        int at = position;
        position = at + 4;
        return bytes[at] << 24 | (bytes[at + 1] & 0xff) << 16 | (bytes[at + 2] & 0xff) << 8 | (bytes[at + 3] & 0xff);
    }

    @Override
    public long readS8be() {
        return (long) readS4be() << 32 | readU4be();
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
