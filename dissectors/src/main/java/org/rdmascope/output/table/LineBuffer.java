package org.rdmascope.output.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.rdmascope.text.Hex;

/** Lines on their way out. Unlike a {@code ByteArrayOutputStream} it takes no lock, and spells numbers in place. */
final class LineBuffer extends OutputStream {
    private static final int LONGEST_NUMBER = 20;

    private byte[] bytes = new byte[1 << 10];
    private int size;

    int size() {
        return size;
    }

    private void need(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, 2 * (size + more));
        }
    }

    @Override
    public void write(int value) {
        need(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] part, int from, int length) {
        need(length);
        System.arraycopy(part, from, bytes, size, length);
        size += length;
    }

    void put(byte[] part) {
        if (part.length == 1) {
            write(part[0]);
        } else if (part.length > 0) {
            write(part, 0, part.length);
        }
    }

    void putDecimal(long value) {
        need(LONGEST_NUMBER);
        size = NumberOutput.outputLong(value, bytes, size);
    }

    void putAddress(long address) {
        need(LONGEST_NUMBER);
        size = Hex.address(address, bytes, size);
    }

    byte[] from(int start) {
        return Arrays.copyOfRange(bytes, start, size);
    }

    void moveTo(OutputStream out) throws IOException {
        int length = size;
        size = 0;
        out.write(bytes, 0, length);
    }
}
