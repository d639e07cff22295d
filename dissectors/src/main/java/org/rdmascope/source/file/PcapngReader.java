package org.rdmascope.source.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.Origin;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Views;

/** pcapng, with any number of sections, each with its own byte order and interfaces. */
public final class PcapngReader implements FrameSource {
    static final int SECTION = 0x0a0d0d0a;
    static final int BYTE_ORDER_MAGIC = 0x1a2b3c4d;
    static final int INTERFACE = 1;
    static final int OBSOLETE_PACKET = 2;
    static final int SIMPLE_PACKET = 3;
    static final int STATISTICS = 5;
    static final int ENHANCED_PACKET = 6;

    /** The kind that may be copied. The other kind speaks of the packets around it, and is skipped. */

    /** A type for local use. Wireshark counts pcapng's own custom block as a frame, and its frame numbers would differ from ours. */
    static final int CUSTOM = 0x8052_444d;

    private static final int MICROSECONDS = 6;
    private static final int MAX_INTERFACES = 65_536;
    static final int MOST_FRAMING = CaptureInput.MAX_OPTIONS + 64;
    private static final int HEAD = Headers.PCAPNG_BLOCK_LE.size();
    private static final int TAIL = Headers.PCAPNG_BLOCK_END_LE.size();
    private static final int LONGEST_CUSTOM = HEAD + Headers.PCAPNG_CUSTOM_LE.size() + CustomBlock.MAX_SIZE + TAIL;

    private interface Body {
        /** @param end where the block's closing length is */
        void read(int end) throws CaptureException;
    }

    private final CaptureInput input;
    private final List<PcapngInterface> interfaces = new ArrayList<>();
    private final PcapngClock clock = new PcapngClock();
    private boolean littleEndian;
    private Views.PcapngBlock block = new Views.PcapngBlock(true);
    private Views.PcapngBlockEnd blockEnd = new Views.PcapngBlockEnd(true);
    private Views.PcapngEnhancedPacket packet = new Views.PcapngEnhancedPacket(true);
    private List<String> captureComments = List.of();
    private @Nullable Consumer<CustomBlock> customBlocks;
    private int interfacesSeen;
    private OptionalLong earlierDrops = OptionalLong.empty();
    private long count;

    PcapngReader(CaptureInput input) {
        this.input = input;
    }

    /** For a copy that takes the blocks as they are, in place of {@link #next}. */
    CaptureInput input() {
        return input;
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
                case INTERFACE -> read(this::readInterface);
                case STATISTICS -> read(this::readStatistics);
                case SECTION -> readIf(block.lenBlock() <= CaptureInput.MAX_RECORD, this::readCaptureComments);
                case CUSTOM -> readIf(customBlocks != null && block.lenBlock() <= LONGEST_CUSTOM, this::readCustom);
                default -> input.skip(block.lenBlock(), count);
            }
        }
        return false;
    }

    @Override
    public void onCustomBlock(Consumer<CustomBlock> listener) {
        customBlocks = listener;
    }

    private void read(Body body) throws IOException {
        int size = load();
        body.read(size - TAIL);
        input.advance(size);
    }

    private void readIf(boolean wanted, Body body) throws IOException {
        if (wanted) {
            read(body);
        } else {
            input.skip(block.lenBlock(), count);
        }
    }

    private void readCaptureComments(int end) {
        captureComments = options(HEAD + Headers.PCAPNG_SECTION_LE.size(), end).texts(PcapngOptions.COMMENT);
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
        captureComments = List.of();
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
            clock.set(source, packet.timeHigh(), packet.timeLow());
            if (captured > end - start) {
                throw CaptureInput.damaged(count, "a packet is longer than its block");
            }
        }
        int size = CaptureInput.checkedLength(captured, count);
        frame.number = ++count;
        frame.time = clock.now(); // A simple packet block has no time of its own.
        frame.linkType = source.linkType;
        frame.interfaces = interfacesSeen;
        input.lend(frame, source.origin, start, size, wireLength);
        int options = start + PcapngOptions.padded(size);
        if (options < end && type != SIMPLE_PACKET) {
            frame.comments = options(options, end).texts(PcapngOptions.COMMENT);
        }
        clock.annotate(frame);
    }

    private void readInterface(int end) throws CaptureException {
        PcapngOptions options = options(after(Headers.PCAPNG_INTERFACE_LE, end), end);
        if (interfaces.size() == MAX_INTERFACES) {
            throw CaptureInput.damaged(count, "a section has more than " + MAX_INTERFACES + " interfaces");
        }
        var header = parse(Headers.PCAPNG_INTERFACE_LE, Headers.PCAPNG_INTERFACE_BE, HEAD);
        Origin origin = new Origin(
                input.file(),
                interfacesSeen++,
                options.text(PcapngOptions.INTERFACE_NAME),
                options.text(PcapngOptions.INTERFACE_DESCRIPTION),
                Math.max(0, options.number(PcapngOptions.INTERFACE_SPEED, 0)),
                options.texts(PcapngOptions.COMMENT),
                captureComments);
        PcapngInterface added = new PcapngInterface(origin, header.linkType(), header.snapLength());
        added.setResolution(options.octet(PcapngOptions.RESOLUTION, MICROSECONDS));
        added.offsetSeconds = options.number(PcapngOptions.TIME_OFFSET, 0);
        interfaces.add(added);
    }

    private void readStatistics(int end) throws CaptureException {
        PcapngOptions options = options(after(Headers.PCAPNG_STATISTICS_LE, end), end);
        long id = parse(Headers.PCAPNG_STATISTICS_LE, Headers.PCAPNG_STATISTICS_BE, HEAD)
                .interfaceId();
        if (id < interfaces.size()) {
            PcapngInterface source = interfaces.get((int) id);
            source.interfaceDrops = options.number(PcapngOptions.INTERFACE_DROPS, source.interfaceDrops);
            source.systemDrops = options.number(PcapngOptions.SYSTEM_DROPS, source.systemDrops);
        }
    }

    private void readCustom(int end) throws CaptureException {
        int data = after(Headers.PCAPNG_CUSTOM_LE, end);
        long enterprise =
                parse(Headers.PCAPNG_CUSTOM_LE, Headers.PCAPNG_CUSTOM_BE, HEAD).enterprise();
        Objects.requireNonNull(customBlocks)
                .accept(new CustomBlock(input.file(), enterprise, input.copy(data, end - data)));
    }

    private PcapngOptions options(int start, int end) {
        return new PcapngOptions(input, littleEndian, start, end);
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
