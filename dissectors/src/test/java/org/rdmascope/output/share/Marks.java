package org.rdmascope.output.share;

import static org.rdmascope.testing.RpcCalls.words;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.SmbMessages;
import org.rdmascope.testing.SrpMessages;

/** Makes bytes that can be told from those of headers, and finds them again. */
final class Marks {
    /** A mark is one of the 16 bytes from here on. Three in a row are in no synthetic header. */
    private static final int FIRST = 0xd0;

    private static final int RUN = 3;

    private final Random random;

    Marks(long seed) {
        // Neighbouring seeds would begin alike.
        random = new Random(seed * 0x9e37_79b9_7f4a_7c15L);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    byte[] bytes(int count) {
        byte[] marks = new byte[count];
        for (int at = 0; at < count; at++) {
            marks[at] = (byte) (FIRST + below(16));
        }
        return marks;
    }

    long number(int size) {
        return Long.parseUnsignedLong(HexFormat.of().formatHex(bytes(size)), 16);
    }

    /** Marks among zeros and small numbers, which pass for opcodes, versions and lengths. */
    byte[] noise(int count) {
        Bytes noise = new Bytes();
        while (noise.size() < count) {
            switch (below(5)) {
                case 0 -> noise.zeros(4);
                case 1 -> noise.number(below(64), 4);
                case 2 -> noise.littleEndian(below(64), 4);
                default -> noise.add(bytes(4 + 4 * below(3)));
            }
        }
        return Arrays.copyOf(noise.toArray(), count);
    }

    /** Like a file that holds a capture: legal messages, with marks where a real one has what is kept. */
    byte[] data(int count) {
        Bytes data = new Bytes();
        while (data.size() < count) {
            data.add(below(4) == 0 ? noise(4 + 4 * below(16)) : lookalike());
        }
        return Arrays.copyOf(data.toArray(), count);
    }

    private byte[] lookalike() {
        long tag = number(4);
        long key = number(4);
        long address = number(8);
        return switch (below(9)) {
            case 0 -> NvmeMessages.keyed(NvmeMessages.READ, tag, key, address, 512);
            case 1 -> IserMessages.read(tag, key, address, 512);
            case 2 -> SrpMessages.read(tag, key, address, 512);
            case 3 -> SmbMessages.read(tag, key, address, 512);
            case 4 -> SmbMessages.data(1, 0, SmbMessages.read(tag, key, address, 512));
            case 5 -> RpcCalls.read(tag, key, address, 512);
            // NFS 4's READ, its SEQUENCE, and the result of a SEQUENCE.
            case 6 -> words(25, 0, 0, 0, 0, tag, key, 512);
            case 7 -> words(53, 1, 2, 3, 4, tag, 0, 0, 0);
            default -> words(53, 0, 1, 2, 3, 4, tag, 0, 0, 0, 0);
        };
    }

    private static boolean isMark(byte value) {
        return (value & 0xf0) == FIRST;
    }

    /** Every run of marks that the two frames have in the same place. */
    static List<String> common(Frame original, Frame copy) {
        List<String> found = new ArrayList<>();
        for (int at = 0, run = 0; at < copy.captured; at++) {
            run = isMark(copy.bytes[at]) && copy.bytes[at] == original.bytes[at] ? run + 1 : 0;
            if (run == RUN) {
                found.add("frame " + original.number + " at " + (at + 1 - RUN));
            }
        }
        return found;
    }
}
