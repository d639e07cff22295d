package org.rdmascope.testing;

/** Synthetic SMB Direct and SMB2 messages. */
public final class SmbMessages {
    public static final int READ = 8;

    private SmbMessages() {}

    public static byte[] negotiateRequest() {
        return new Bytes()
                .number(0x0001_0001, 4)
                .zeros(2)
                .littleEndian(255, 2)
                .littleEndian(1364, 4)
                .littleEndian(8192, 4)
                .littleEndian(1 << 20, 4)
                .toArray();
    }

    public static byte[] negotiateResponse(int credits, long status) {
        return new Bytes()
                .number(0x0001_0001, 4)
                .number(status == 0 ? 1 : 0, 2)
                .zeros(2)
                .littleEndian(255, 2)
                .littleEndian(credits, 2)
                .littleEndian(status, 4)
                .littleEndian(1 << 20, 4)
                .littleEndian(1364, 4)
                .littleEndian(1364, 4)
                .littleEndian(1 << 20, 4)
                .toArray();
    }

    public static byte[] data(int granted, int remaining, byte[] part) {
        return new Bytes()
                .littleEndian(255, 2)
                .littleEndian(granted, 2)
                .zeros(4)
                .littleEndian(remaining, 4)
                .littleEndian(24, 4)
                .littleEndian(part.length, 4)
                .padTo(24)
                .add(part)
                .toArray();
    }

    public static Bytes header(int command, long id, int flags, long status, int next) {
        return new Bytes()
                .number(0xfe53_4d42L, 4)
                .littleEndian(64, 2)
                .zeros(2)
                .littleEndian(status, 4)
                .littleEndian(command, 2)
                .littleEndian(1, 2)
                .littleEndian(flags, 4)
                .littleEndian(next, 4)
                .littleEndian(id, 8)
                .padTo(64);
    }

    public static byte[] read(long id, long key, long address, int length) {
        return header(READ, id, 0, 0, 0)
                .littleEndian(49, 4)
                .littleEndian(length, 4)
                .littleEndian(2048, 8)
                .padTo(100)
                .littleEndian(2, 4)
                .zeros(4)
                .littleEndian(112, 2)
                .littleEndian(16, 2)
                .littleEndian(address, 8)
                .littleEndian(key, 4)
                .littleEndian(length, 4)
                .toArray();
    }

    public static byte[] response(int command, long id, long status) {
        return header(command, id, 1, status, 0).padTo(80).toArray();
    }
}
