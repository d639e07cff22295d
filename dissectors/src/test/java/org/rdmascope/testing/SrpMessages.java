package org.rdmascope.testing;

/** Synthetic SRP logins and information units. */
public final class SrpMessages {
    private SrpMessages() {}

    /** In the layout for the IP CM. */
    public static byte[] login() {
        return new Bytes()
                .zeros(8)
                .number(6, 2)
                .zeros(2)
                .number(260, 4)
                .number(0x11, 8)
                .number(0x12, 8)
                .number(0x21, 8)
                .number(0x22, 8)
                .padTo(56)
                .toArray();
    }

    public static byte[] loginResponse(int credits) {
        return new Bytes()
                .number(0xc0, 1)
                .padTo(4)
                .number(credits, 4)
                .zeros(8)
                .number(260, 4)
                .number(260, 4)
                .number(6, 2)
                .padTo(52)
                .toArray();
    }

    /** A READ(10) of block 2048 of LUN 1, up to its descriptors. */
    public static Bytes command(long tag, int format, int listed) {
        return new Bytes()
                .number(2, 1)
                .padTo(5)
                .number(format, 1)
                .zeros(1)
                .number(listed, 1)
                .number(tag, 8)
                .padTo(20)
                .number(1, 2)
                .padTo(32)
                .number(0x28, 1)
                .zeros(1)
                .number(2048, 4)
                .padTo(48);
    }

    public static byte[] descriptor(long key, long address, int length) {
        return new Bytes().number(address, 8).number(key, 4).number(length, 4).toArray();
    }

    public static byte[] read(long tag, long key, long address, int length) {
        return command(tag, 1, 0).add(descriptor(key, address, length)).toArray();
    }

    public static byte[] response(long tag, int status) {
        return new Bytes()
                .number(0xc1, 1)
                .padTo(4)
                .number(1, 4)
                .number(tag, 8)
                .zeros(3)
                .number(status, 1)
                .padTo(36)
                .toArray();
    }
}
