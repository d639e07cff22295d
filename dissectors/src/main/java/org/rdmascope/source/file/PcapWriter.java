package org.rdmascope.source.file;

import java.io.IOException;
import java.io.OutputStream;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.wire.gen.Headers;

/** Classic pcap with times in nanoseconds. Its header waits for the first frame, which tells the link type. */
final class PcapWriter extends CaptureWriter {
    private static final long BILLION = 1_000_000_000L;
    private static final int UNKNOWN = -1;

    private int linkType = UNKNOWN;

    PcapWriter(OutputStream out) {
        super(out);
    }

    @Override
    public void write(Frame frame) throws IOException {
        if (linkType == UNKNOWN) {
            start(frame.linkType);
        } else if (frame.linkType != linkType) {
            throw new IOException("frame " + frame.number
                    + " has another link type than those before it, which pcap cannot hold; write pcapng");
        }
        room(Headers.PCAP_RECORD_LE.size() + frame.captured)
                .putInt((int) Math.floorDiv(frame.time, BILLION))
                .putInt((int) Math.floorMod(frame.time, BILLION))
                .putInt(frame.captured)
                .putInt(frame.length)
                .put(frame.bytes, frame.offset, frame.captured);
    }

    private void start(int type) throws IOException {
        linkType = type;
        room(Headers.PCAP_FILE_HEADER_LE.size())
                .putInt(PcapReader.NANOSECONDS)
                .putShort((short) 2)
                .putShort((short) 4)
                .putLong(0)
                .putInt(SNAP_LENGTH)
                .putInt(type);
    }

    @Override
    void finish() throws IOException {
        if (linkType == UNKNOWN) {
            start(LinkType.ETHERNET);
        }
    }
}
