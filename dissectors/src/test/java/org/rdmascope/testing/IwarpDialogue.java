package org.rdmascope.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.BiFunction;
import java.util.zip.CRC32C;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.source.LinkType;

/** Synthetic iWARP, with CRCs on. Each FPDU is one TCP segment unless it is larger than {@link #segmentSize}. */
public final class IwarpDialogue extends Dialogue {
    public static final int MARKERS = 0x80;
    public static final int CRC = 0x40;
    public static final int REJECT = 0x20;
    public static final int ENHANCED = 0x10;

    /** In the IRD word. */
    public static final int PEER_TO_PEER = 0x8000;

    /** In the ORD word. */
    public static final int WRITE_RTR = 0x8000;

    public static final int READ_RTR = 0x4000;

    public static final int FIN = 0x01;
    public static final int RESET = 0x04;

    private static final int SYN = 0x02;
    private static final int ACK = 0x10;
    private static final int PAYLOAD_PER_FPDU = 1024;

    private static final class Stream {
        long sequence;
        long firstFpdu;
        boolean markers;
        final int[] msn = {1, 1, 1, 1};
        final Deque<Long> sinks = new ArrayDeque<>();

        Stream(long sequence) {
            this.sequence = sequence;
        }
    }

    public int segmentSize = 1448;
    public int window = 0xffff;

    /** The sink STag of the next READ. */
    public long sinkKey = 0x5100;

    private final Sides<Stream> streams = new Sides<>(new Stream(0xffff_ff00L), new Stream(5000));
    private final int clientPort;
    private int serverPort;
    private byte[] lastRequest = NOTHING;

    public IwarpDialogue(Trace trace) {
        this(trace, 40_000);
    }

    public IwarpDialogue(Trace trace, int clientPort) {
        super(trace, 1, 2);
        this.clientPort = clientPort;
    }

    @Override
    public IwarpDialogue connect(int port, int depth, byte[] requestData, byte[] replyData) {
        openTcp(port);
        startFrame(
                Side.ACTIVE,
                CRC | ENHANCED,
                2,
                new Bytes().add(depths(depth, depth)).add(requestData).toArray());
        startFrame(
                Side.PASSIVE,
                CRC | ENHANCED,
                2,
                new Bytes().add(depths(depth, depth)).add(replyData).toArray());
        return this;
    }

    public IwarpDialogue openTcp(int port) {
        serverPort = port;
        control(Side.ACTIVE, SYN);
        control(Side.PASSIVE, SYN | ACK);
        control(Side.ACTIVE, ACK);
        return this;
    }

    /** With these options in the two SYNs. */
    public IwarpDialogue openTcp(int port, byte[] clientOptions, byte[] serverOptions) {
        serverPort = port;
        segment(Side.ACTIVE, SYN, clientOptions, NOTHING);
        streams.active().sequence++;
        segment(Side.PASSIVE, SYN | ACK, serverOptions, NOTHING);
        streams.passive().sequence++;
        control(Side.ACTIVE, ACK);
        return this;
    }

    public void refuseTcp(int port) {
        serverPort = port;
        control(Side.ACTIVE, SYN);
        control(Side.PASSIVE, RESET);
    }

    public static byte[] depths(int irdWord, int ordWord) {
        return new Bytes().number(irdWord, 2).number(ordWord, 2).toArray();
    }

    public long startFrame(Side from, int flags, int revision, byte[] privateData) {
        String key = from == Side.ACTIVE ? "MPA ID Req Frame" : "MPA ID Rep Frame";
        bytes(
                from,
                new Bytes()
                        .add(key.getBytes(US_ASCII))
                        .number(flags, 1)
                        .number(revision, 1)
                        .number(privateData.length, 2)
                        .add(privateData)
                        .toArray());
        streams.of(from).firstFpdu = streams.of(from).sequence;
        streams.of(from.peer()).markers = (flags & MARKERS) != 0;
        return trace.last();
    }

    @Override
    public void send(Side from, byte[] message) {
        send(from, 3, 0, message);
    }

    @Override
    public void sendWithInvalidate(Side from, long key, byte[] message) {
        send(from, 4, key, message);
    }

    private void send(Side from, int opcode, long key, byte[] message) {
        int msn = streams.of(from).msn[0]++;
        pieces(
                from,
                message,
                (offset, last) -> new Bytes()
                        .number(last ? 0x41 : 0x01, 1)
                        .number(0x40 | opcode, 1)
                        .number(key, 4)
                        .zeros(4)
                        .number(msn, 4)
                        .number(offset, 4));
    }

    @Override
    public void write(Side from, long key, long address, byte[] data) {
        tagged(from, 0, key, address, data);
    }

    private void tagged(Side from, int opcode, long key, long address, byte[] data) {
        BiFunction<Integer, Boolean, Bytes> header = (offset, last) -> new Bytes()
                .number(last ? 0xc1 : 0x81, 1)
                .number(0x40 | opcode, 1)
                .number(key, 4)
                .number(address + offset, 8);
        lastRequest = opcode == 0 ? header.apply(0, true).toArray() : lastRequest;
        pieces(from, data, header);
    }

    private void pieces(Side from, byte[] data, BiFunction<Integer, Boolean, Bytes> header) {
        int offset = 0;
        do {
            int end = Math.min(data.length, offset + PAYLOAD_PER_FPDU);
            fpdu(
                    from,
                    header.apply(offset, end == data.length)
                            .add(Arrays.copyOfRange(data, offset, end))
                            .toArray());
            offset = end;
        } while (offset < data.length);
        if (acknowledging) {
            control(from.peer(), ACK);
        }
    }

    /** A whole message on an untagged queue; returns its DDP segment. */
    public byte[] untagged(Side from, int opcode, int queue, Bytes body) {
        byte[] segment = new Bytes()
                .number(0x41, 1)
                .number(0x40 | opcode, 1)
                .zeros(4)
                .number(queue, 4)
                .number(streams.of(from).msn[queue]++, 4)
                .zeros(4)
                .add(body.toArray())
                .toArray();
        fpdu(from, segment);
        return segment;
    }

    @Override
    public void requestRead(Side from, long key, long address, int length) {
        streams.of(from).sinks.add(sinkKey);
        lastRequest = untagged(
                from,
                1,
                1,
                new Bytes()
                        .number(sinkKey, 4)
                        .number(0x9000, 8)
                        .number(length, 4)
                        .number(key, 4)
                        .number(address, 8));
    }

    @Override
    public void answerRead(Side from, byte[] data) {
        tagged(from, 2, streams.of(from.peer()).sinks.remove(), 0x9000, data);
    }

    @Override
    public void refuseAccess(Side from) {
        boolean isWrite = lastRequest[0] < 0;
        untagged(
                from,
                7,
                2,
                new Bytes()
                        .number(isWrite ? 0x1100 : 0x0100, 2)
                        .number(isWrite ? 0xc000 : 0xe000, 2)
                        .number(lastRequest.length, 2)
                        .add(lastRequest));
    }

    /** With no quoted headers. */
    public long terminate(Side from, int cause) {
        untagged(from, 7, 2, new Bytes().number(cause, 2).zeros(2));
        return trace.last();
    }

    @Override
    public void disconnect() {
        control(Side.ACTIVE, FIN);
        control(Side.PASSIVE, FIN);
        control(Side.ACTIVE, ACK);
    }

    public void fpdu(Side from, byte[] segment) {
        Stream stream = streams.of(from);
        byte[] plain = new Bytes()
                .number(segment.length, 2)
                .add(segment)
                .zeros((-(segment.length + 2) & 3) + 4)
                .toArray();
        Bytes raw = new Bytes();
        int lengthField = 0;
        for (int word = 0; word < plain.length; word += 4) {
            if (stream.markers && (stream.sequence + raw.size() - stream.firstFpdu) % 512 == 0) {
                raw.number(word == 0 ? 0 : raw.size() - lengthField, 4);
                lengthField = word == 0 ? 4 : lengthField;
            }
            raw.add(word < plain.length - 4 ? Arrays.copyOfRange(plain, word, word + 4) : NOTHING);
        }
        CRC32C crc = new CRC32C();
        crc.update(raw.toArray());
        bytes(from, raw.littleEndian(crc.getValue(), 4).toArray());
    }

    public void bytes(Side from, byte[] data) {
        for (int at = 0; at < data.length; at += segmentSize) {
            segment(from, ACK, Arrays.copyOfRange(data, at, Math.min(data.length, at + segmentSize)));
        }
    }

    /** A segment with no data. */
    public long control(Side from, int flags) {
        segment(from, flags == SYN ? SYN : flags | ACK, NOTHING);
        streams.of(from).sequence += (flags & (SYN | FIN)) != 0 ? 1 : 0;
        return trace.last();
    }

    /** An ACK with a D-SACK for the last bytes that the other side sent. */
    public void reportDuplicate(Side from, int length) {
        long end = streams.of(from.peer()).sequence;
        segment(
                from,
                ACK,
                new Bytes()
                        .number(0x0101_050a, 4)
                        .number(end - length, 4)
                        .number(end, 4)
                        .toArray(),
                NOTHING);
    }

    private void segment(Side from, int flags, byte[] data) {
        segment(from, flags, NOTHING, data);
    }

    private void segment(Side from, int flags, byte[] options, byte[] data) {
        Sides<Integer> ports = new Sides<>(clientPort, serverPort);
        Bytes frame = envelope(from, 6, 20 + options.length + data.length)
                .number(ports.of(from), 2)
                .number(ports.of(from.peer()), 2)
                .number(streams.of(from).sequence, 4)
                .number(flags == SYN ? 0 : streams.of(from.peer()).sequence, 4)
                .number((5 + options.length / 4) << 12 | flags, 2)
                .number(window, 2)
                .zeros(4);
        streams.of(from).sequence += data.length;
        trace.add(LinkType.ETHERNET, frame.add(options).add(data).toArray());
    }
}
