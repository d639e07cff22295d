package org.rdmascope.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Synthetic iSER messages with the 28-byte header. */
public final class IserMessages {
    public static final int PORT = 3260;

    private IserMessages() {}

    /** Private data that rules out zero-based addresses, as Linux does. */
    public static byte[] privateData(boolean sendWithInvalidate) {
        return new byte[] {(byte) (sendWithInvalidate ? 0x80 : 0xc0), 0, 0, 0};
    }

    /** A SCSI READ(10), whose buffer the target is to write. */
    public static byte[] read(long tag, long key, long address, int length) {
        return new Bytes()
                .number(0x14, 1)
                .padTo(16)
                .number(key, 4)
                .number(address, 8)
                .add(command(tag, 0xc0, 0x28, length, 0))
                .toArray();
    }

    /** A SCSI WRITE(10), whose buffer the target is to read. */
    public static byte[] write(long tag, long key, long address, int length, int immediate) {
        return new Bytes()
                .number(0x18, 1)
                .padTo(4)
                .number(key, 4)
                .number(address, 8)
                .padTo(28)
                .add(command(tag, 0xa0, 0x2a, length, immediate))
                .toArray();
    }

    /** The iSCSI PDU alone: LUN 1, block 2048. */
    public static byte[] command(long tag, int flags, int opcode, int length, int immediate) {
        return new Bytes()
                .number(0x01, 1)
                .number(flags, 1)
                .padTo(5)
                .number(immediate, 3)
                .number(1, 2)
                .padTo(16)
                .number(tag, 4)
                .number(length, 4)
                .padTo(32)
                .number(opcode, 1)
                .zeros(1)
                .number(2048, 4)
                .zeros(1)
                .number(length / 512, 2)
                .padTo(48 + immediate)
                .toArray();
    }

    public static byte[] response(long tag, int status) {
        return control(new Bytes()
                .number(0x2180, 2)
                .zeros(1)
                .number(status, 1)
                .padTo(16)
                .number(tag, 4)
                .padTo(48));
    }

    public static byte[] dataOut(long tag, int length) {
        return control(new Bytes()
                .number(0x0580, 2)
                .padTo(5)
                .number(length, 3)
                .padTo(16)
                .number(tag, 4)
                .padTo(48 + length));
    }

    /** Each pair in {@code text} ends with a zero. */
    public static byte[] login(boolean isResponse, int status, String text) {
        byte[] data = text.getBytes(UTF_8);
        return control(new Bytes()
                .number(isResponse ? 0x2387 : 0x4387, 2)
                .padTo(5)
                .number(data.length, 3)
                .padTo(36)
                .number(status, 2)
                .padTo(48)
                .add(data));
    }

    private static byte[] control(Bytes pdu) {
        return new Bytes().number(0x10, 1).padTo(28).add(pdu.toArray()).toArray();
    }
}
