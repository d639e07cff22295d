package org.rdmascope.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The stream that the generated parsers read: a movable position in a byte array. It allocates nothing and checks no
 * limit of its own, since the caller compares the header's size with the bytes at hand first.
 */
public final class WireStream extends FixedHeaderStream {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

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

    /** Reads at most 57 bits, or 64 from a byte boundary, with a single load. */
    @Override
    public long readBitsIntBe(int count) {
        int bit = position;
        position = bit + count;
        return wordAt(bytes, start + (bit >>> 3)) << (bit & 7) >>> (Long.SIZE - count);
    }

    /** Eight bytes, most significant first. Those past the array's end are 0. */
    static long wordAt(byte[] array, int index) {
        return index <= array.length - Long.BYTES ? (long) LONGS.get(array, index) : lastWord(array, index);
    }

    private static long lastWord(byte[] array, int index) {
        long word = (long) array[index] << 56;
        for (int i = 1; index + i < array.length; i++) {
            word |= (array[index + i] & 0xffL) << (56 - 8 * i);
        }
        return word;
    }

    @Override
    protected byte[] readBytesNotAligned(long count) {
        int from = start + pos();
        position += 8 * (int) count;
        return Arrays.copyOfRange(bytes, from, from + (int) count);
    }

    @Override
    public byte[] readBytes(long count) {
        return readBytesNotAligned(count);
    }

    @Override
    public byte readS1() {
        return (byte) readBitsIntBe(8);
    }

    @Override
    public int readU1() {
        return (int) readBitsIntBe(8);
    }

    @Override
    public int readU2be() {
        return (int) readBitsIntBe(16);
    }

    @Override
    public int readS4be() {
        return (int) readBitsIntBe(32);
    }

    @Override
    public long readS8be() {
        return readBitsIntBe(64);
    }

    @Override
    public short readS2be() {
        return (short) readU2be();
    }

    @Override
    public long readU4be() {
        return readBitsIntBe(32);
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
