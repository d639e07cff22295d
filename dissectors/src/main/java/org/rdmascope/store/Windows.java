package org.rdmascope.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.rdmascope.source.CaptureException;

/** One reader's cache of bytes that never change once written. */
final class Windows {
    private static final int PAGE_BITS = 15;
    private static final int COUNT = 16;

    /** A window runs this far past its page, so that most records that start in the page end in the window. */
    private static final int OVERLAP = 4096;

    private final ByteSource source;
    private final ByteBuffer[] windows = new ByteBuffer[COUNT];
    private final long[] starts = new long[COUNT];

    Windows(ByteSource source) {
        this.source = source;
        Arrays.fill(windows, ByteBuffer.allocate(0));
    }

    /** A buffer whose position is at the wanted bytes. It is valid until the next call. */
    ByteBuffer at(long position, int length) throws IOException {
        int slot = (int) (position >>> PAGE_BITS) % COUNT;
        long start = position >>> PAGE_BITS << PAGE_BITS;
        int offset = (int) (position - start);
        ByteBuffer window = windows[slot];
        if (starts[slot] != start || window.limit() < offset + length) {
            int size = Math.max((1 << PAGE_BITS) + OVERLAP, offset + length);
            if (window.capacity() < size) {
                window = ByteBuffer.allocate(size);
                windows[slot] = window;
            }
            starts[slot] = start;
            window.limit(0).limit(source.read(start, window.array(), size));
            if (window.limit() < offset + length) {
                throw new CaptureException("the capture file has become shorter since it was opened");
            }
        }
        return window.position(offset);
    }
}
