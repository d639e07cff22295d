package org.rdmascope.testing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.source.LinkType;

/** Synthetic RoCEv2 with valid ICRCs. */
public final class RoceDialogue extends Dialogue {

    public static final int SEND_ONLY = 0x04;
    public static final int WRITE_ONLY = 0x0a;
    public static final int READ_REQUEST = 0x0c;
    public static final int ACKNOWLEDGE = 0x11;

    private static final int IP_START = 14;

    /** Each side's next PSN. */
    public final Map<Side, Integer> psn = new EnumMap<>(Side.class);

    /** Set it before connecting. */
    public int mtu = 1024;

    public boolean pads = true;

    private final Sides<Integer> qps;
    private final Sides<Deque<Integer>> reads = new Sides<>(new ArrayDeque<>(), new ArrayDeque<>());
    private int lastRequestPsn;

    public RoceDialogue(Trace trace) {
        this(trace, 1, 2, 0x11, 0x22);
    }

    public RoceDialogue(Trace trace, int activeHost, int passiveHost, int activeQp, int passiveQp) {
        super(trace, activeHost, passiveHost);
        qps = new Sides<>(activeQp, passiveQp);
        psn.put(Side.ACTIVE, activeQp * 104_729 & 0xff_ffff);
        psn.put(Side.PASSIVE, passiveQp * 15_485_863 & 0xff_ffff);
    }

    @Override
    public RoceDialogue connect(int port, int depth, byte[] requestData, byte[] replyData) {
        request(port, depth, depth, requestData);
        reply(depth, depth, replyData);
        readyToUse();
        return this;
    }

    public long request(int port, int ird, int ord, byte[] privateData) {
        Bytes req = new Bytes()
                .number(id(Side.ACTIVE), 4)
                .zeros(4)
                .number(0x0106_0000L + port, 8)
                .padTo(32)
                .number(qps.active(), 3)
                .number(ird, 1)
                .zeros(3)
                .number(ord, 1)
                .zeros(3)
                .number(0xa0, 1)
                .number(psn.get(Side.PASSIVE), 3)
                .number(0xa7, 1)
                .number(0xffff, 2)
                .number(Integer.numberOfTrailingZeros(mtu / 128) << 4 | 7, 1)
                .number(0xf0, 1)
                .padTo(95)
                .number(14 << 3, 1)
                .padTo(140)
                .number(0x40, 2)
                .number(40_000 + qps.active() % 20_000, 2)
                .zeros(12)
                .number(address(Side.ACTIVE), 4)
                .zeros(12)
                .number(address(Side.PASSIVE), 4);
        return cm(Side.ACTIVE, 0x10, req.add(privateData));
    }

    public long reply(int ird, int ord, byte[] privateData) {
        Bytes rep = ids(Side.PASSIVE)
                .zeros(4)
                .number(qps.passive(), 3)
                .padTo(20)
                .number(psn.get(Side.ACTIVE), 3)
                .zeros(1)
                .number(ird, 1)
                .number(ord, 1)
                .zeros(1)
                .number(0xe0, 1);
        return cm(Side.PASSIVE, 0x13, rep.padTo(36).add(privateData));
    }

    public long readyToUse() {
        return cm(Side.ACTIVE, 0x14, ids(Side.ACTIVE));
    }

    public long reject(Side from, int reason, byte[] privateData) {
        return cm(
                from,
                0x12,
                ids(from)
                        .number(from == Side.ACTIVE ? 0x40 : 0, 1)
                        .zeros(1)
                        .number(reason, 2)
                        .padTo(84)
                        .add(privateData));
    }

    public long disconnectRequest(Side from) {
        return cm(from, 0x15, ids(from).number(qps.of(from.peer()), 3));
    }

    public long disconnectReply(Side from) {
        return cm(from, 0x16, ids(from));
    }

    @Override
    public void disconnect() {
        disconnectRequest(Side.ACTIVE);
        disconnectReply(Side.PASSIVE);
    }

    private long id(Side side) {
        return (long) qps.of(side) << 8 | (side == Side.ACTIVE ? 1 : 2);
    }

    private Bytes ids(Side from) {
        return new Bytes().number(id(from), 4).number(id(from.peer()), 4);
    }

    public long cm(Side from, int attribute, Bytes message) {
        Bytes mad = new Bytes()
                .number(0x8001_0000L, 4)
                .number(1, 4)
                .number(0x0107_0203, 4)
                .zeros(4)
                .number(id(Side.ACTIVE), 8)
                .number(attribute, 2)
                .zeros(6);
        return packet(
                from, 0x64, false, 1, 0, mad.add(message.padTo(232).toArray()).toArray());
    }

    @Override
    public void send(Side from, byte[] message) {
        message(from, new int[] {0x00, 0x01, 0x02, SEND_ONLY}, NOTHING, NOTHING, message);
    }

    @Override
    public void sendWithInvalidate(Side from, long key, byte[] message) {
        message(
                from,
                new int[] {0x00, 0x01, 0x16, 0x17},
                NOTHING,
                new Bytes().number(key, 4).toArray(),
                message);
    }

    @Override
    public void write(Side from, long key, long address, byte[] data) {
        message(from, new int[] {0x06, 0x07, 0x08, WRITE_ONLY}, reth(key, address, data.length), NOTHING, data);
    }

    public static byte[] reth(long key, long address, int length) {
        return new Bytes().number(address, 8).number(key, 4).number(length, 4).toArray();
    }

    private void message(Side from, int[] opcodes, byte[] firstHeader, byte[] lastHeader, byte[] data) {
        lastRequestPsn = psn.get(from);
        packets(from, opcodes, take(from, data.length), firstHeader, lastHeader, data);
        if (acknowledging) {
            acknowledge(from.peer(), 0x1f, psn.get(from) - 1);
        }
    }

    /** The opcodes are those of First, Middle, Last and Only. */
    private void packets(Side from, int[] opcodes, int firstPsn, byte[] firstHeader, byte[] lastHeader, byte[] data) {
        int count = span(data.length);
        for (int i = 0; i < count; i++) {
            boolean last = i == count - 1;
            Bytes body = new Bytes()
                    .add(i == 0 ? firstHeader : NOTHING)
                    .add(last && (i > 0 || lastHeader != firstHeader) ? lastHeader : NOTHING);
            body.add(Arrays.copyOfRange(data, i * mtu, Math.min(data.length, (i + 1) * mtu)));
            packet(from, opcodes[count == 1 ? 3 : i == 0 ? 0 : last ? 2 : 1], firstPsn + i, body.toArray());
        }
    }

    private int span(int length) {
        return Math.max(1, (length + mtu - 1) / mtu);
    }

    /** Uses up the PSNs of a message, and returns the first. */
    public int take(Side from, int length) {
        int first = psn.get(from);
        psn.put(from, (first + span(length)) & 0xff_ffff);
        return first;
    }

    @Override
    public void requestRead(Side from, long key, long address, int length) {
        lastRequestPsn = take(from, length);
        reads.of(from).add(lastRequestPsn);
        packet(from, READ_REQUEST, lastRequestPsn, reth(key, address, length));
    }

    @Override
    public void answerRead(Side from, byte[] data) {
        respond(from, reads.of(from.peer()).remove(), data);
    }

    public void respond(Side from, int firstPsn, byte[] data) {
        byte[] aeth = new Bytes().number(0x1f, 1).zeros(3).toArray();
        packets(from, new int[] {0x0d, 0x0e, 0x0f, 0x10}, firstPsn, aeth, aeth, data);
    }

    @Override
    public void refuseAccess(Side from) {
        acknowledge(from, 0x62, lastRequestPsn);
    }

    /** An ACK or a NAK. */
    public long acknowledge(Side from, int syndrome, int ofPsn) {
        return packet(
                from,
                ACKNOWLEDGE,
                ofPsn,
                new Bytes().number(syndrome, 1).zeros(3).toArray());
    }

    public long notifyCongestion(Side from) {
        return packet(from, 0x81, 0, new byte[16]);
    }

    /** {@code body} is everything between the BTH and the pad. */
    public long packet(Side from, int opcode, int packetPsn, byte[] body) {
        return packet(from, opcode, false, qps.of(from.peer()), packetPsn, body);
    }

    public long packet(Side from, int opcode, boolean solicited, int destinationQp, int packetPsn, byte[] body) {
        int pad = pads ? -body.length & 3 : 0;
        int udpLength = 8 + 12 + body.length + pad + 4;
        Bytes frame = envelope(from, 17, udpLength)
                .number(49_152 + qps.active() % 16_384, 2)
                .number(4791, 2)
                .number(udpLength, 2)
                .zeros(2)
                .number(opcode, 1)
                .number((solicited ? 0x80 : 0) | pad << 4, 1)
                .number(0xffff, 2)
                .number(destinationQp, 4)
                .number(packetPsn & 0xff_ffff, 4)
                .add(body)
                .zeros(pad);
        return trace.add(
                LinkType.ETHERNET, frame.littleEndian(icrc(frame.toArray()), 4).toArray());
    }

    static long icrc(byte[] masked) {
        Arrays.fill(masked, 0, IP_START, (byte) 0xff);
        for (int variant : new int[] {1, 8, 10, 11, 26, 27, 32}) {
            masked[IP_START + variant] = (byte) 0xff;
        }
        CRC32 crc = new CRC32();
        crc.update(masked, IP_START - 8, masked.length - IP_START + 8);
        return crc.getValue();
    }
}
