package org.rdmascope.store;

import java.nio.ByteBuffer;

/** Numbers in as many bytes as they need, seven bits to each, in a buffer that grows. */
public final class Varints {
    private static final int LONGEST = 10;

    private ByteBuffer out = ByteBuffer.allocate(1 << 12);

    /** What has been written; replaced when it grows. */
    public ByteBuffer buffer() {
        return out;
    }

    public void put(long number) {
        ByteBuffer room = room(LONGEST);
        long rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            room.put((byte) (rest | 0x80));
        }
        room.put((byte) rest);
    }

    /** The buffer, with space for this many more bytes. */
    public ByteBuffer room(int count) {
        if (out.remaining() < count) {
            out = ByteBuffer.allocate(2 * (out.position() + count)).put(out.flip());
        }
        return out;
    }

    public static long number(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
