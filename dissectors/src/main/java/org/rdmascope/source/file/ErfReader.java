package org.rdmascope.source.file;

import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.LinkType;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Link;

/** A bare ERF file: records with no file header and no magic number. */
final class ErfReader implements FrameSource {
    private static final int HEAD = Headers.ERF_RECORD.size();
    private static final int LAST_TYPE = 29;
    private static final int PADDING = 48;
    private static final int RECORDS_CHECKED = 3;
    private static final int MOST_OVERHEAD = 256;

    private final CaptureInput input;
    private long count;

    ErfReader(CaptureInput input) {
        this.input = input;
    }

    /** Whether the first records have known types, lengths that agree, and times close to each other. */
    static boolean recognises(CaptureInput input) throws IOException {
        int at = 0;
        long firstSecond = 0;
        for (int seen = 0; seen < RECORDS_CHECKED; seen++) {
            if (!input.has(at + HEAD)) {
                return seen > 0 && input.has(at);
            }
            Link.ErfRecord record = Headers.ERF_RECORD.parse(input.at(at));
            long second = record.timestamp() >>> 32;
            firstSecond = seen == 0 ? second : firstSecond;
            boolean packet = ErfRecords.isEthernet(record.recordType()) || record.recordType() == ErfRecords.INFINIBAND;
            if (!isPlausible(record)
                    || (packet && record.lenRecord() > record.lenWire() + MOST_OVERHEAD)
                    || Math.abs(second - firstSecond) > TimeUnit.DAYS.toSeconds(365)) {
                return false;
            }
            at += record.lenRecord();
        }
        return true;
    }

    private static boolean isPlausible(Link.ErfRecord record) {
        long type = record.recordType();
        return record.lenRecord() >= HEAD && ((type > 0 && type <= LAST_TYPE) || type == PADDING);
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        while (input.has(1)) {
            input.require(HEAD, count);
            Link.ErfRecord record = Headers.ERF_RECORD.parse(input.at(0));
            if (!isPlausible(record)) {
                throw CaptureInput.damaged(count, "an ERF record has an impossible type or length");
            }
            int size = record.lenRecord();
            input.require(size, count);
            if (record.recordType() != PADDING) {
                frame.number = ++count;
                frame.linkType = LinkType.ERF;
                input.lend(frame, 0, size, size);
                input.advance(size);
                return true;
            }
            input.advance(size);
        }
        return false;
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
