package org.rdmascope.packet.fields;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Text as UTF-8, built without allocation and written out without conversion. */
public final class TextBuffer {
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
    private static final long BILLION = 1_000_000_000L;
    private static final long[] POWERS_OF_TEN = new long[19];
    private static final byte[] DIGIT_PAIRS = new byte[200];

    static {
        for (int i = 0; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = i == 0 ? 1 : 10 * POWERS_OF_TEN[i - 1];
        }
        for (int i = 0; i < 100; i++) {
            DIGIT_PAIRS[2 * i] = (byte) ('0' + i / 10);
            DIGIT_PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
        }
    }

    private byte[] bytes = new byte[256];
    private int size;

    public int size() {
        return size;
    }

    /** Valid up to {@link #size()}, and replaced when the buffer grows. */
    public byte[] array() {
        return bytes;
    }

    public TextBuffer clear() {
        return truncate(0);
    }

    public TextBuffer truncate(int newSize) {
        size = newSize;
        return this;
    }

    private void reserve(int count) {
        if (count > bytes.length - size) {
            grow(count);
        }
    }

    private void grow(int count) {
        bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + count));
    }

    /** One byte: an ASCII character, or part of a UTF-8 sequence. */
    public TextBuffer append(int character) {
        reserve(1);
        bytes[size++] = (byte) character;
        return this;
    }

    public TextBuffer append(byte[] text) {
        return append(text, 0, text.length);
    }

    public TextBuffer append(byte[] text, int offset, int length) {
        reserve(length);
        System.arraycopy(text, offset, bytes, size, length);
        size += length;
        return this;
    }

    public TextBuffer append(String text) {
        int length = text.length();
        reserve(length);
        for (int i = 0; i < length; i++) {
            char character = text.charAt(i);
            if (character >= 0x80) {
                return append(text.getBytes(UTF_8));
            }
            bytes[size + i] = (byte) character;
        }
        size += length;
        return this;
    }

    /** The number is unsigned. */
    public TextBuffer decimal(long value) {
        return value < 0 ? append(Long.toUnsignedString(value)) : decimal(value, 1);
    }

    /** A number that is not negative, with leading zeros up to {@code width}. */
    public TextBuffer decimal(long value, int width) {
        int estimate = ((64 - Long.numberOfLeadingZeros(value | 1)) * 1233) >>> 12; // 1233 / 4096 is log10(2).
        int digits = Math.max(width, (value | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate);
        reserve(digits);
        byte[] out = bytes;
        int start = size;
        int at = start + digits;
        size = at;
        long wide = value;
        for (; wide > Integer.MAX_VALUE; wide /= 10) {
            out[--at] = (byte) ('0' + wide % 10);
        }
        int rest = (int) wide; // Dividing an int is several times quicker.
        while (at - start >= 2) {
            int hundredth = rest / 100;
            int pair = 2 * (rest - 100 * hundredth);
            out[--at] = DIGIT_PAIRS[pair + 1];
            out[--at] = DIGIT_PAIRS[pair];
            rest = hundredth;
        }
        if (at > start) {
            out[start] = (byte) ('0' + rest);
        }
        return this;
    }

    /** With no prefix, and leading zeros up to {@code width}. */
    public TextBuffer hex(long value, int width) {
        int digits = Math.max(width, (67 - Long.numberOfLeadingZeros(value)) / 4);
        reserve(digits);
        long rest = value;
        for (int at = size + digits - 1; at >= size; at--) {
            bytes[at] = HEX[(int) rest & 15];
            rest >>>= 4;
        }
        size += digits;
        return this;
    }

    public TextBuffer hexBytes(byte[] data, int offset, int length, boolean colons) {
        reserve(3 * length);
        for (int i = 0; i < length; i++) {
            if (colons && i > 0) {
                bytes[size++] = ':';
            }
            bytes[size++] = HEX[data[offset + i] >> 4 & 15];
            bytes[size++] = HEX[data[offset + i] & 15];
        }
        return this;
    }

    /** Signed nanoseconds, as seconds with nine decimals. */
    public TextBuffer seconds(long nanos) {
        if (nanos < 0) {
            append('-');
        }
        return decimal(Math.abs(nanos / BILLION)).append('.').decimal(Math.abs(nanos % BILLION), 9);
    }

    /** Text from a packet. Whatever could steer a terminal, or is not UTF-8, becomes an escape such as {@code \x1b}. */
    public TextBuffer printable(byte[] text, int offset, int length) {
        int end = offset + length;
        for (int at = offset; at < end; ) {
            int first = text[at] & 0xff;
            int run = first >= 0x20 && first < 0x7f ? 1 : harmlessSequence(text, at, end);
            if (run == 0) {
                append("\\x").hex(first, 2);
                at++;
            }
            for (; run > 0; run--) {
                append(text[at++]);
            }
        }
        return this;
    }

    /** The length of the UTF-8 sequence of a visible character at {@code at}, or 0. */
    private static int harmlessSequence(byte[] text, int at, int end) {
        int length = Integer.numberOfLeadingZeros(~(text[at] << 24));
        if (length < 2 || length > 3 || length > end - at) {
            return 0;
        }
        int code = text[at] & (0x7f >> length);
        for (int i = 1; i < length; i++) {
            if ((text[at + i] & 0xc0) != 0x80) {
                return 0;
            }
            code = code << 6 | (text[at + i] & 0x3f);
        }
        if (code < (length == 2 ? 0x80 : 0x800)) {
            return 0;
        }
        return switch (Character.getType(code)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> 0;
            default -> length;
        };
    }

    /** Adds spaces until what was written since {@code start} is {@code width} long. */
    public TextBuffer alignLeft(int start, int width) {
        int missing = width - (size - start);
        if (missing > 0) {
            reserve(missing);
            for (int i = 0; i < missing; i++) {
                bytes[size++] = ' ';
            }
        }
        return this;
    }

    /** Like {@link #alignLeft}, with the spaces in front. */
    public TextBuffer alignRight(int start, int width) {
        int missing = width - (size - start);
        if (missing > 0) {
            reserve(missing);
            System.arraycopy(bytes, start, bytes, start + missing, size - start);
            for (int i = 0; i < missing; i++) {
                bytes[start + i] = ' ';
            }
            size += missing;
        }
        return this;
    }

    /** Writes the text and empties the buffer. */
    public void drainTo(OutputStream out) throws IOException {
        int count = size;
        size = 0;
        out.write(bytes, 0, count);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
