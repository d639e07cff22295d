package org.rdmascope.testing;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.zip.CRC32;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;

/** Carries a trace's whole RoCEv2 packets over IPv4 onto a transport without IP, with right ICRCs. Other frames are dropped. */
public final class WithoutIp {
    private static final int BTH = Trace.IP + 28;
    private static final int GRH_BYTES = 40;

    private WithoutIp() {}

    public static Trace roceV1(Trace trace) {
        return carried(
                trace,
                LinkType.ETHERNET,
                (original, packet) -> ByteBuffer.allocate(Trace.IP + packet.length)
                        .put(original, 0, 12)
                        .putChar((char) 0x8915)
                        .put(packet)
                        .array());
    }

    /** The last byte of each address becomes its LID. */
    public static Trace infiniband(Trace trace) {
        return carried(
                trace,
                LinkType.INFINIBAND,
                (original, packet) -> ByteBuffer.allocate(8 + packet.length + 2)
                        .putChar((char) 3)
                        .putChar((char) (original[Trace.IP + 19] & 0xff))
                        .putChar((char) ((8 + packet.length) / 4))
                        .putChar((char) (original[Trace.IP + 15] & 0xff))
                        .put(packet)
                        .array());
    }

    private static Trace carried(Trace trace, int linkType, BiFunction<byte[], byte[], byte[]> link) {
        Trace carried = new Trace();
        for (Frame frame : trace.frames()) {
            byte[] bytes = Arrays.copyOfRange(frame.bytes, frame.offset, frame.offset + frame.captured);
            if (frame.captured == frame.length && isRoceV2(bytes)) {
                Frame copy = new Frame();
                copy.time = frame.time;
                copy.linkType = linkType;
                copy.bytes = link.apply(bytes, withGrh(bytes));
                copy.captured = copy.bytes.length;
                copy.length = copy.bytes.length;
                carried.add(copy);
            }
        }
        return carried;
    }

    private static boolean isRoceV2(byte[] frame) {
        ByteBuffer bytes = ByteBuffer.wrap(frame);
        return frame.length >= BTH + 16
                && bytes.getChar(12) == 0x0800
                && frame[Trace.IP + 9] == 17
                && bytes.getChar(Trace.IP + 22) == 4791;
    }

    private static byte[] withGrh(byte[] frame) {
        int length = frame.length - BTH;
        ByteBuffer packet = ByteBuffer.allocate(GRH_BYTES + length)
                .putInt(6 << 28)
                .putChar((char) length)
                .put((byte) 0x1b)
                .put((byte) 64);
        for (int address : new int[] {Trace.IP + 12, Trace.IP + 16}) {
            packet.putLong(0).putInt(0xffff).put(frame, address, 4);
        }
        packet.put(frame, BTH, length - 4);
        // The ICRC takes the LRH, and the fields that may change on the way, as all ones.
        byte[] covered = Arrays.copyOf(packet.array(), packet.position());
        ByteBuffer.wrap(covered).putInt(0, 0x6fffffff).put(7, (byte) -1).put(GRH_BYTES + 4, (byte) -1);
        CRC32 crc = new CRC32();
        crc.update(ByteBuffer.allocate(8).putLong(-1).array());
        crc.update(covered);
        return packet.putInt(Integer.reverseBytes((int) crc.getValue())).array();
    }
}
