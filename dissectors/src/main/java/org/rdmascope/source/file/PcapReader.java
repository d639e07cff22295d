package org.rdmascope.source.file;

import java.io.IOException;
import java.util.OptionalLong;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.CaptureFile;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Views;

/** Classic pcap, in either byte order, with times in microseconds or nanoseconds. */
final class PcapReader implements FrameSource {
    private static final int MICROSECONDS = 0xa1b2c3d4;
    static final int NANOSECONDS = 0xa1b23c4d;

    /** A variant of some Linux distributions, with 8 more bytes in each record's header. */
    private static final int EXTENDED = 0xa1b2cd34;

    private final CaptureInput input;
    private final Views.PcapRecord record;
    private final int recordSize;
    private final int nanosPerTick;
    private final int linkType;
    private long count;

    static boolean isMagic(int word) {
        return word == MICROSECONDS || word == NANOSECONDS || word == EXTENDED;
    }

    PcapReader(CaptureInput input, boolean littleEndian) throws IOException {
        this.input = input;
        Header<CaptureFile.PcapFileHeader> type =
                littleEndian ? Headers.PCAP_FILE_HEADER_LE : Headers.PCAP_FILE_HEADER_BE;
        input.require(type.size(), 0);
        CaptureFile.PcapFileHeader header = type.parse(input.at(0));
        input.advance(type.size());
        record = new Views.PcapRecord(littleEndian);
        recordSize = Headers.PCAP_RECORD_LE.size() + ((int) header.magic() == EXTENDED ? 8 : 0);
        nanosPerTick = (int) header.magic() == NANOSECONDS ? 1 : 1000;
        linkType = (int) header.linkType() & 0xffff;
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (!input.has(1)) {
            return false;
        }
        input.require(recordSize, count);
        input.point(record, 0);
        int captured = CaptureInput.checkedLength(record.lenCaptured(), count);
        input.require(recordSize + captured, count);
        input.point(record, 0); // Filling the window may have moved it.
        frame.number = ++count;
        frame.time = record.seconds() * 1_000_000_000L + record.fraction() * nanosPerTick;
        frame.linkType = linkType;
        input.lend(frame, recordSize, captured, record.lenWire());
        input.advance(recordSize + captured);
        return true;
    }

    @Override
    public OptionalLong drops() {
        return input.erfLosses();
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
