package org.rdmascope.source.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;
import org.rdmascope.wire.gen.Headers;

/** pcapng with times in nanoseconds: one section, and each interface described before its first frame. */
final class PcapngWriter extends CaptureWriter {
    private static final int FRAMING = Headers.PCAPNG_BLOCK_LE.size() + Headers.PCAPNG_BLOCK_END_LE.size();
    private static final byte NANOSECONDS = 9;
    private static final int MOST_HELD_BYTES = 8 << 20;
    private static final byte[] NO_OPTIONS = new byte[0];

    /** What makes an interface another one. The files of a ring have different origins, and the same interfaces. */
    private record Interface(
            int id,
            int linkType,
            @Nullable String name,
            @Nullable String description) {}

    /** The options of one block. Those that would make it longer than a reader accepts are left out. */
    private static final class OptionList {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        OptionList add(int code, byte[] value) {
            int size = PcapngOptions.HEAD + PcapngOptions.padded(value.length);
            if (value.length <= 0xffff && bytes.size() + size <= CaptureInput.MAX_OPTIONS) {
                byte[] option = new byte[size];
                little(option)
                        .putShort((short) code)
                        .putShort((short) value.length)
                        .put(value);
                bytes.writeBytes(option);
            }
            return this;
        }

        OptionList number(int code, long value) {
            byte[] number = new byte[Long.BYTES];
            little(number).putLong(value);
            return add(code, number);
        }

        OptionList text(int code, @Nullable String text) {
            return text == null ? this : add(code, text.getBytes(StandardCharsets.UTF_8));
        }

        OptionList comments(List<String> comments) {
            comments.forEach(comment -> text(PcapngOptions.COMMENT, comment));
            return this;
        }

        /** With the zeros that end a list. */
        byte[] toArray() {
            return bytes.size() == 0
                    ? NO_OPTIONS
                    : Arrays.copyOf(bytes.toByteArray(), bytes.size() + PcapngOptions.HEAD);
        }

        private static ByteBuffer little(byte[] bytes) {
            return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    private final Map<Interface, Integer> interfaces = new HashMap<>();
    private final List<String> comments = new ArrayList<>();

    /** Blocks wait here for the first frame. It brings the capture's comments, which belong in the first block, and editcap and mergecap refuse a file that describes no interface directly after that. */
    private final List<CustomBlock> held = new ArrayList<>();

    private int heldBytes;
    private long drops = -1;
    private long lastTime;

    PcapngWriter(OutputStream out) {
        super(out);
    }

    @Override
    public void write(Frame frame) throws IOException {
        int id = interfaceFor(frame.interfaceId, frame.linkType, frame.origin);
        byte[] options = frame.comments.isEmpty()
                ? NO_OPTIONS
                : new OptionList().comments(frame.comments).toArray();
        int body = Headers.PCAPNG_ENHANCED_PACKET_LE.size() + PcapngOptions.padded(frame.captured) + options.length;
        ByteBuffer out = begin(PcapngReader.ENHANCED_PACKET, body)
                .putInt(id)
                .putInt((int) (frame.time >>> 32))
                .putInt((int) frame.time)
                .putInt(frame.captured)
                .putInt(frame.length);
        putPadded(out, frame.bytes, frame.offset, frame.captured).put(options).putInt(FRAMING + body);
        lastTime = frame.time;
    }

    @Override
    public void write(CustomBlock block) throws IOException {
        byte[] data = block.data();
        if (interfaces.isEmpty()) {
            held.add(block);
            heldBytes += FRAMING + data.length;
            if (heldBytes > MOST_HELD_BYTES) {
                interfaceFor(0, LinkType.ETHERNET, Origin.UNKNOWN);
            }
            return;
        }
        int body = Headers.PCAPNG_CUSTOM_LE.size() + PcapngOptions.padded(data.length);
        ByteBuffer out = begin(PcapngReader.CUSTOM, body).putInt((int) block.enterprise());
        putPadded(out, data, 0, data.length).putInt(FRAMING + body);
    }

    private static ByteBuffer putPadded(ByteBuffer out, byte[] bytes, int offset, int length) {
        out.put(bytes, offset, length);
        for (int at = length; at % 4 != 0; at++) {
            out.put((byte) 0);
        }
        return out;
    }

    private void start(Origin origin) throws IOException {

        byte[] options = new OptionList()
                .comments(Stream.concat(comments.stream(), origin.captureComments().stream())
                        .distinct()
                        .toList())
                .toArray();
        int body = Headers.PCAPNG_SECTION_LE.size() + options.length;
        begin(PcapngReader.SECTION, body)
                .putInt(PcapngReader.BYTE_ORDER_MAGIC)
                .putShort((short) 1)
                .putShort((short) 0)
                .putLong(-1)
                .put(options)
                .putInt(FRAMING + body);
    }

    private int interfaceFor(int id, int linkType, Origin origin) throws IOException {
        Interface key = new Interface(id, linkType, origin.interfaceName(), origin.interfaceDescription());
        Integer known = interfaces.get(key);
        if (known != null) {
            return known;
        }
        if (interfaces.isEmpty()) {
            start(origin);
        }
        OptionList list = new OptionList()
                .add(PcapngOptions.RESOLUTION, new byte[] {NANOSECONDS})
                .text(PcapngOptions.INTERFACE_NAME, origin.interfaceName())
                .text(PcapngOptions.INTERFACE_DESCRIPTION, origin.interfaceDescription());
        if (origin.bitsPerSecond() > 0) {
            list.number(PcapngOptions.INTERFACE_SPEED, origin.bitsPerSecond());
        }
        byte[] options = list.comments(origin.interfaceComments()).toArray();
        int body = Headers.PCAPNG_INTERFACE_LE.size() + options.length;
        begin(PcapngReader.INTERFACE, body)
                .putInt(linkType)
                .putInt(SNAP_LENGTH)
                .put(options)
                .putInt(FRAMING + body);
        interfaces.put(key, interfaces.size());
        for (CustomBlock block : held) {
            write(block);
        }
        held.clear();
        return interfaces.size() - 1;
    }

    private ByteBuffer begin(int type, int body) throws IOException {
        return room(FRAMING + body).putInt(type).putInt(FRAMING + body);
    }

    @Override
    public void setDrops(long count) {
        drops = count;
    }

    @Override
    void finish() throws IOException {
        if (interfaces.isEmpty()) {
            interfaceFor(0, LinkType.ETHERNET, Origin.UNKNOWN);
        }
        if (drops >= 0) {
            byte[] options = new OptionList()
                    .number(PcapngOptions.INTERFACE_DROPS, drops)
                    .toArray();
            int body = Headers.PCAPNG_STATISTICS_LE.size() + options.length;
            begin(PcapngReader.STATISTICS, body)
                    .putInt(0)
                    .putInt((int) (lastTime >>> 32))
                    .putInt((int) lastTime)
                    .put(options)
                    .putInt(FRAMING + body);
        }
    }

    @Override
    public void addComment(String comment) {
        comments.add(comment);
    }
}
