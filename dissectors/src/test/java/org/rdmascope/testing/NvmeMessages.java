package org.rdmascope.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Synthetic NVMe-oF private data and capsules. */
public final class NvmeMessages {
    public static final int WRITE = 1;
    public static final int READ = 2;

    private NvmeMessages() {}

    public static byte[] request(int queue, int entries) {
        return new Bytes()
                .zeros(2)
                .littleEndian(queue, 2)
                .littleEndian(entries, 2)
                .littleEndian(entries - 1, 2)
                .padTo(32)
                .toArray();
    }

    public static byte[] reply(int entries) {
        return new Bytes().zeros(2).littleEndian(entries, 2).padTo(32).toArray();
    }

    /** Namespace 1. */
    public static Bytes start(int opcode, long tag) {
        return new Bytes()
                .number(opcode, 1)
                .number(0x40, 1)
                .littleEndian(tag, 2)
                .littleEndian(1, 4)
                .padTo(24);
    }

    public static byte[] descriptor(long key, long address, int length) {
        return new Bytes()
                .littleEndian(address, 8)
                .littleEndian(length, 3)
                .littleEndian(key, 4)
                .number(0x4f, 1)
                .toArray();
    }

    public static byte[] keyed(int opcode, long tag, long key, long address, int length) {
        return start(opcode, tag)
                .add(descriptor(key, address, length))
                .littleEndian(2048, 8)
                .padTo(64)
                .toArray();
    }

    public static byte[] writeInCapsule(long tag, byte[] data) {
        return inCapsule(start(WRITE, tag), 0x01, data.length)
                .padTo(64)
                .add(data)
                .toArray();
    }

    public static Bytes inCapsule(Bytes start, int identifier, int length) {
        return start.zeros(8).littleEndian(length, 4).zeros(3).number(identifier, 1);
    }

    public static byte[] connect(int queue, int depth, String subsystem) {
        return inCapsule(start(0x7f, 0), 0x01, 1024)
                .zeros(2)
                .littleEndian(queue, 2)
                .littleEndian(depth, 2)
                .padTo(64 + 16)
                .littleEndian(7, 2)
                .padTo(64 + 256)
                .add(subsystem.getBytes(UTF_8))
                .padTo(64 + 1024)
                .toArray();
    }

    public static byte[] completion(long tag, int status) {
        return new Bytes()
                .littleEndian(7, 4)
                .padTo(12)
                .littleEndian(tag, 2)
                .littleEndian(2L * status, 2)
                .toArray();
    }
}
