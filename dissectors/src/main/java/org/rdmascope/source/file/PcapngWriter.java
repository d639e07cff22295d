package org.rdmascope.source.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.wire.gen.Headers;

/** pcapng with times in nanoseconds: one section, and each interface described before its first frame. */
final class PcapngWriter extends CaptureWriter {
    private static final int FRAMING = Headers.PCAPNG_BLOCK_LE.size() + Headers.PCAPNG_BLOCK_END_LE.size();
    private static final int OPTION = Headers.PCAPNG_OPTION_LE.size();
    private static final int NANOSECONDS = 9;

    /** The file's interface numbers, by the source's interface and link type. */
    private final Map<Long, Integer> interfaces = new HashMap<>();

    private long drops = -1;
    private long lastTime;

    PcapngWriter(OutputStream out, @Nullable String name) {
        super(out, name);
    }

    @Override
    public void write(Frame frame) throws IOException {
        int id = interfaceFor(frame.interfaceId, frame.linkType);
        int padding = -frame.captured & 3;
        int body = Headers.PCAPNG_ENHANCED_PACKET_LE.size() + frame.captured + padding;
        ByteBuffer out = begin(PcapngReader.ENHANCED_PACKET, body)
                .putInt(id)
                .putInt((int) (frame.time >>> 32))
                .putInt((int) frame.time);
        out.putInt(frame.captured).putInt(frame.length).put(frame.bytes, frame.offset, frame.captured);
        for (int i = 0; i < padding; i++) {
            out.put((byte) 0);
        }
        out.putInt(FRAMING + body);
        lastTime = frame.time;
    }

    private int interfaceFor(int source, int linkType) throws IOException {
        long key = (long) source << 16 | linkType;
        Integer known = interfaces.get(key);
        if (known != null) {
            return known;
        }
        if (interfaces.isEmpty()) {
            int body = Headers.PCAPNG_SECTION_LE.size();
            begin(PcapngReader.SECTION, body)
                    .putInt(PcapngReader.BYTE_ORDER_MAGIC)
                    .putShort((short) 1)
                    .putShort((short) 0)
                    .putLong(-1)
                    .putInt(FRAMING + body);
        }
        int body = Headers.PCAPNG_INTERFACE_LE.size() + OPTION + Integer.BYTES + OPTION;
        ByteBuffer out = begin(PcapngReader.INTERFACE, body).putInt(linkType).putInt(SNAP_LENGTH);
        out.putShort((short) PcapngReader.OPTION_RESOLUTION).putShort((short) 1).putInt(NANOSECONDS);
        out.putInt(0).putInt(FRAMING + body);
        interfaces.put(key, interfaces.size());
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
            interfaceFor(0, LinkType.ETHERNET);
        }
        if (drops >= 0) {
            int body = Headers.PCAPNG_STATISTICS_LE.size() + OPTION + Long.BYTES + OPTION;
            ByteBuffer out = begin(PcapngReader.STATISTICS, body)
                    .putInt(0)
                    .putInt((int) (lastTime >>> 32))
                    .putInt((int) lastTime);
            out.putShort((short) PcapngReader.OPTION_INTERFACE_DROPS)
                    .putShort((short) Long.BYTES)
                    .putLong(drops);
            out.putInt(0).putInt(FRAMING + body);
        }
    }
}
