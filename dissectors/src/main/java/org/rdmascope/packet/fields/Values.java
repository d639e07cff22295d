package org.rdmascope.packet.fields;

import java.util.Arrays;

/** The occurrences of a field in one frame: numbers, or runs of bytes, as {@code Field.Kind.isBytes} says. Reused. */
public final class Values {
    private static final byte[] NO_BYTES = new byte[0];

    private final TextBuffer scratch = new TextBuffer();
    private int count;

    /** For a run of bytes, its offset in the upper half and its length in the lower. */
    private long[] numbers = new long[4];

    private byte[][] arrays = {NO_BYTES, NO_BYTES, NO_BYTES, NO_BYTES};

    public Values clear() {
        count = 0;
        scratch.clear();
        return this;
    }

    public Values add(long number) {
        if (count == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * count);
            arrays = Arrays.copyOf(arrays, 2 * count);
        }
        numbers[count++] = number;
        return this;
    }

    public Values add(byte[] array, int offset, int length) {
        add((long) offset << 32 | length);
        arrays[count - 1] = array;
        return this;
    }

    /** Room for values that are in no packet: append to it, then call {@link #addWritten}. */
    public TextBuffer scratch() {
        return scratch;
    }

    /** Adds what was appended to the scratch buffer since it had the size {@code start}. */
    public Values addWritten(int start) {
        return add(scratch.array(), start, scratch.size() - start);
    }

    public Values add(String text) {
        int start = scratch.size();
        scratch.append(text);
        return addWritten(start);
    }

    public int count() {
        return count;
    }

    public long number(int index) {
        return numbers[index];
    }

    public byte[] array(int index) {
        return arrays[index];
    }

    public int offset(int index) {
        return (int) (numbers[index] >>> 32);
    }

    public int length(int index) {
        return (int) numbers[index];
    }
}
