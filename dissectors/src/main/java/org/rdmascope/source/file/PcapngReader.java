package org.rdmascope.source.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Views;

/** pcapng, with any number of sections, each with its own byte order and interfaces. */
final class PcapngReader implements FrameSource {
    static final int SECTION = 0x0a0d0d0a;
    static final int BYTE_ORDER_MAGIC = 0x1a2b3c4d;
    static final int INTERFACE = 1;
    private static final int OBSOLETE_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    static final int STATISTICS = 5;
    static final int ENHANCED_PACKET = 6;

    static final int OPTION_RESOLUTION = 9;
    private static final int OPTION_TIME_OFFSET = 14;
    static final int OPTION_INTERFACE_DROPS = 5;
    private static final int OPTION_SYSTEM_DROPS = 7;

    private static final int MAX_INTERFACES = 65_536;
    private static final int MOST_FRAMING = 65_536;
    private static final int HEAD = Headers.PCAPNG_BLOCK_LE.size();
    private static final int TAIL = Headers.PCAPNG_BLOCK_END_LE.size();

    private final CaptureInput input;
    private final List<PcapngInterface> interfaces = new ArrayList<>();
    private boolean littleEndian;
    private Views.PcapngBlock block = new Views.PcapngBlock(true);
    private Views.PcapngBlockEnd blockEnd = new Views.PcapngBlockEnd(true);
    private Views.PcapngEnhancedPacket packet = new Views.PcapngEnhancedPacket(true);
    private int interfacesSeen;
    private OptionalLong earlierDrops = OptionalLong.empty();
    private long count;
    private long lastTime;

    PcapngReader(CaptureInput input) {
        this.input = input;
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        while (input.has(1)) {
            input.require(HEAD, count);
            if (input.at(0).readS4be() == SECTION) {
                startSection();
            }
            input.point(block, 0);
            if (block.lenBlock() < HEAD + TAIL || block.lenBlock() % 4 != 0) {
                throw CaptureInput.damaged(count, "a block claims " + block.lenBlock() + " bytes");
            }
            int type = (int) block.blockType();
            switch (type) {
                case ENHANCED_PACKET, OBSOLETE_PACKET, SIMPLE_PACKET -> {
                    int size = load();
                    readPacket(type, size - TAIL, frame);
                    input.advance(size);
                    return true;
                }
                case INTERFACE, STATISTICS -> {
                    int size = load();
                    if (type == INTERFACE) {
                        readInterface(size - TAIL);
                    } else {
                        readStatistics(size - TAIL);
                    }
                    input.advance(size);
                }
                default -> input.skip(block.lenBlock(), count);
            }
        }
        return false;
    }

    private void startSection() throws IOException {
        input.require(HEAD + Headers.PCAPNG_SECTION_BE.size(), count);
        int magic = (int) Headers.PCAPNG_SECTION_BE.parse(input.at(HEAD)).byteOrderMagic();
        if (magic != BYTE_ORDER_MAGIC && Integer.reverseBytes(magic) != BYTE_ORDER_MAGIC) {
            throw CaptureInput.damaged(count, "a pcapng section has no byte-order mark");
        }
        littleEndian = magic != BYTE_ORDER_MAGIC;
        block = new Views.PcapngBlock(littleEndian);
        blockEnd = new Views.PcapngBlockEnd(littleEndian);
        packet = new Views.PcapngEnhancedPacket(littleEndian);
        earlierDrops = drops();
        interfaces.clear();
    }

    private int load() throws IOException {
        int size = CaptureInput.checkedLength(block.lenBlock(), MOST_FRAMING, count);
        input.require(size, count);
        input.point(blockEnd, size - TAIL);
        if (blockEnd.lenBlock() != size) {
            throw CaptureInput.damaged(count, "the two lengths of a block differ");
        }
        return size;
    }

    private void readPacket(int type, int end, Frame frame) throws CaptureException {
        PcapngInterface source;
        int start;
        long captured;
        long wireLength;
        if (type == SIMPLE_PACKET) {
            start = after(Headers.PCAPNG_SIMPLE_PACKET_LE, end);
            source = interfaceAt(0);
            wireLength = parse(Headers.PCAPNG_SIMPLE_PACKET_LE, Headers.PCAPNG_SIMPLE_PACKET_BE, HEAD)
                    .lenWire();
            captured = Math.min(
                    end - start, source.snapLength == 0 ? wireLength : Math.min(wireLength, source.snapLength));
        } else {
            start = after(Headers.PCAPNG_ENHANCED_PACKET_LE, end);
            input.point(packet, HEAD);
            source = interfaceAt(
                    type == ENHANCED_PACKET
                            ? packet.interfaceId()
                            : parse(Headers.PCAPNG_OBSOLETE_PACKET_LE, Headers.PCAPNG_OBSOLETE_PACKET_BE, HEAD)
                                    .interfaceId());
            captured = packet.lenCaptured();
            wireLength = packet.lenWire();
            lastTime = source.nanos(packet.timeHigh(), packet.timeLow());
            if (captured > end - start) {
                throw CaptureInput.damaged(count, "a packet is longer than its block");
            }
        }
        int size = CaptureInput.checkedLength(captured, count);
        frame.number = ++count;
        frame.time = lastTime; // A simple packet block has no time of its own.
        frame.linkType = source.linkType;
        frame.interfaceId = source.id;
        input.lend(frame, start, size, wireLength);
    }

    private void readInterface(int end) throws CaptureException {
        int options = after(Headers.PCAPNG_INTERFACE_LE, end);
        if (interfaces.size() == MAX_INTERFACES) {
            throw CaptureInput.damaged(count, "a section has more than " + MAX_INTERFACES + " interfaces");
        }
        var header = parse(Headers.PCAPNG_INTERFACE_LE, Headers.PCAPNG_INTERFACE_BE, HEAD);
        PcapngInterface added = new PcapngInterface(interfacesSeen++, header.linkType(), header.snapLength());
        int resolution = findOption(OPTION_RESOLUTION, 1, options, end);
        if (resolution >= 0) {
            added.setResolution(input.at(resolution).readU1());
        }
        added.offsetSeconds = numberOption(OPTION_TIME_OFFSET, options, end, 0);
        interfaces.add(added);
    }

    private void readStatistics(int end) throws CaptureException {
        int options = after(Headers.PCAPNG_STATISTICS_LE, end);
        long id = parse(Headers.PCAPNG_STATISTICS_LE, Headers.PCAPNG_STATISTICS_BE, HEAD)
                .interfaceId();
        if (id < interfaces.size()) {
            PcapngInterface source = interfaces.get((int) id);
            source.interfaceDrops = numberOption(OPTION_INTERFACE_DROPS, options, end, source.interfaceDrops);
            source.systemDrops = numberOption(OPTION_SYSTEM_DROPS, options, end, source.systemDrops);
        }
    }

    private long numberOption(int code, int start, int end, long absent) {
        int value = findOption(code, Headers.PCAPNG_NUMBER_LE.size(), start, end);
        return value < 0
                ? absent
                : parse(Headers.PCAPNG_NUMBER_LE, Headers.PCAPNG_NUMBER_BE, value)
                        .value();
    }

    /** The offset of the option's value, or -1. */
    private int findOption(int code, int size, int start, int end) {
        int head = Headers.PCAPNG_OPTION_LE.size();
        for (int at = start; at + head + size <= end; ) {
            var option = parse(Headers.PCAPNG_OPTION_LE, Headers.PCAPNG_OPTION_BE, at);
            if (option.code() == code && option.lenValue() == size) {
                return at + head;
            }
            at += head + ((option.lenValue() + 3) & ~3);
        }
        return -1;
    }

    private PcapngInterface interfaceAt(long id) throws CaptureException {
        if (id >= interfaces.size()) {
            throw CaptureInput.damaged(count, "a packet names interface " + id + ", which the file does not describe");
        }
        return interfaces.get((int) id);
    }

    private int after(Header<?> body, int end) throws CaptureException {
        if (HEAD + body.size() > end) {
            throw CaptureInput.damaged(count, "a block is too short for its type");
        }
        return HEAD + body.size();
    }

    private <T> T parse(Header<T> little, Header<T> big, int offset) {
        return (littleEndian ? little : big).parse(input.at(offset));
    }

    @Override
    public OptionalLong drops() {
        OptionalLong total = earlierDrops;
        for (PcapngInterface source : interfaces) {
            if (source.interfaceDrops >= 0 || source.systemDrops >= 0) {
                total = OptionalLong.of(
                        total.orElse(0) + Math.max(0, source.interfaceDrops) + Math.max(0, source.systemDrops));
            }
        }
        return total;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
