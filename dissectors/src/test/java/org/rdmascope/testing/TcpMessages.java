package org.rdmascope.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Synthetic messages of the storage protocols on plain TCP. */
public final class TcpMessages {
    public static final int MULTICHANNEL = 8;
    public static final int RDMA_CAPABLE = 2;
    public static final int NVME_RDMA = 1;
    public static final int NVME_TCP = 3;

    private static final int IOCTL = 11;
    private static final int QUERY_ID = 3;

    private TcpMessages() {}

    public static byte[] smb(Bytes message) {
        return new Bytes().number(message.size(), 4).add(message.toArray()).toArray();
    }

    public static byte[] smbOffer(int capabilities, int... dialects) {
        Bytes message = SmbMessages.header(0, 0, 0, 0, 0)
                .littleEndian(36, 2)
                .littleEndian(dialects.length, 2)
                .zeros(4)
                .littleEndian(capabilities, 4)
                .padTo(100);
        IntStream.of(dialects).forEach(dialect -> message.littleEndian(dialect, 2));
        return smb(message);
    }

    public static byte[] smbChoice(int capabilities, int dialect) {
        return smb(SmbMessages.header(0, 0, 1, 0, 0)
                .littleEndian(65, 4)
                .littleEndian(dialect, 2)
                .padTo(88)
                .littleEndian(capabilities, 4)
                .padTo(128));
    }

    public static byte[] smbQuery() {
        return smb(SmbMessages.header(IOCTL, QUERY_ID, 0, 0, 0)
                .littleEndian(57, 4)
                .littleEndian(0x1401fc, 4)
                .padTo(120));
    }

    public static byte[] smbQueryRefused(long status) {
        return smb(SmbMessages.header(IOCTL, QUERY_ID, 1, status, 0).padTo(73));
    }

    /** The interfaces have the addresses from 192.0.2.2 on. */
    public static byte[] smbInterfaces(int... capabilities) {
        Bytes message = SmbMessages.header(IOCTL, QUERY_ID, 1, 0, 0)
                .littleEndian(49, 4)
                .littleEndian(0x1401fc, 4)
                .padTo(96)
                .littleEndian(112, 4)
                .littleEndian(152L * capabilities.length, 4)
                .padTo(112);
        for (int i = 0; i < capabilities.length; i++) {
            message.littleEndian(i == capabilities.length - 1 ? 0 : 152, 4)
                    .littleEndian(i + 1, 4)
                    .littleEndian(capabilities[i], 4)
                    .zeros(12)
                    .littleEndian(2, 4)
                    .number(0xc000_0202L + i, 4)
                    .zeros(120);
        }
        return smb(message);
    }

    public static byte[] smbData(int length) {
        return smb(SmbMessages.header(SmbMessages.READ, 9, 1, 0, 0).zeros(length));
    }

    public static byte[] rpcCall(int program, int procedure) {
        return new Bytes()
                .number(0x8000_0028L, 4)
                .number(77, 4)
                .zeros(4)
                .number(2, 4)
                .number(program, 4)
                .number(3, 4)
                .number(procedure, 4)
                .padTo(44)
                .toArray();
    }

    /** It asks to go on to the full feature phase. */
    public static byte[] iscsiLogin(boolean isRequest, String... pairs) {
        byte[] text = (String.join("\0", pairs) + "\0").getBytes(US_ASCII);
        return new Bytes()
                .number(isRequest ? 0x4387_0000 : 0x2387_0000, 4)
                .number(text.length, 4)
                .padTo(48)
                .add(text)
                .zeros(-text.length & 3)
                .toArray();
    }

    public static byte[] iscsiCommand() {
        return new Bytes().number(0x0181_0000, 4).padTo(48).toArray();
    }

    private static Bytes nvmePdu(int type, int headerLength, int dataLength) {
        return new Bytes()
                .number(type, 1)
                .zeros(1)
                .number(headerLength, 1)
                .number(dataLength > 0 ? headerLength : 0, 1)
                .littleEndian((long) headerLength + dataLength, 4);
    }

    public static byte[] nvmeGreeting(boolean isRequest) {
        return nvmePdu(isRequest ? 0 : 1, 128, 0).padTo(128).toArray();
    }

    public static byte[] nvmeConnect(int queue) {
        return nvmePdu(4, 72, 1024)
                .number(0x7f40_0000, 4)
                .number(1, 1)
                .padTo(50)
                .littleEndian(queue, 2)
                .padTo(1096)
                .toArray();
    }

    public static byte[] nvmeGetDiscoveryLog(int offset) {
        return nvmePdu(4, 72, 0)
                .number(0x0240_0500, 4)
                .padTo(48)
                .number(0x70, 1)
                .padTo(56)
                .littleEndian(offset, 8)
                .padTo(72)
                .toArray();
    }

    /** The part from {@code from} to {@code to} of a log with one storage subsystem on each transport. */
    public static byte[] nvmeDiscoveryLog(int from, int to, int... transports) {
        Bytes log = new Bytes()
                .littleEndian(1, 8)
                .littleEndian(transports.length, 8)
                .padTo(1024);
        IntStream.of(transports)
                .forEach(transport -> log.number(transport, 1).number(0x0102, 2).zeros(1021));
        return nvmePdu(7, 24, to - from)
                .littleEndian(5, 4)
                .zeros(4)
                .littleEndian(to - from, 4)
                .padTo(24)
                .add(Arrays.copyOfRange(log.toArray(), from, to))
                .toArray();
    }

    /** A proposal, an accept or a confirm. */
    public static byte[] smc(int type) {
        return new Bytes()
                .number(0xe2d4_c3d9L, 4)
                .number(type, 1)
                .number(68, 2)
                .number(0x10, 1)
                .padTo(64)
                .number(0xe2d4_c3d9L, 4)
                .toArray();
    }

    public static byte[] smcDecline(long diagnosis, int system) {
        return new Bytes()
                .number(0xe2d4_c3d9_0400_1c10L, 8)
                .zeros(8)
                .number(diagnosis, 4)
                .number(system << 4, 1)
                .zeros(3)
                .number(0xe2d4_c3d9L, 4)
                .toArray();
    }
}
