package org.rdmascope.source.file;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;
import org.rdmascope.wire.View;
import org.rdmascope.wire.WireStream;

/** A window that slides over a stream of any length, so that records are parsed in place. */
final class CaptureInput implements Closeable {
    /** Twice the largest packet that segmentation offload makes. No record is read that claims more. */
    static final int MAX_RECORD = 1 << 20;

    /** The most that the options of one pcapng block may add to its record. */
    static final int MAX_OPTIONS = 1 << 18;

    private final InputStream stream;
    private final Origin origin;
    private final Map<Integer, Origin> erfPorts = new HashMap<>();
    private final WireStream parser = new WireStream();
    private byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;
    private long consumed;
    private long erfLosses;

    CaptureInput(InputStream stream, String file) {
        this.stream = stream;
        origin = Origin.of(file);
    }

    String file() {
        return origin.file();
    }

    /** Reads until {@code count} bytes are in the window; false if the stream ends first. */
    boolean has(int count) throws IOException {
        return end - start >= count || fill(count);
    }

    private boolean fill(int count) throws IOException {
        if (buffer.length - start < count) {
            byte[] target = count > buffer.length ? new byte[2 * count] : buffer;
            System.arraycopy(buffer, start, target, 0, end - start);
            buffer = target;
            end -= start;
            start = 0;
        }
        while (end - start < count) {
            int read = stream.read(buffer, end, buffer.length - end);
            if (read < 0) {
                return false;
            }
            end += read;
        }
        return true;
    }

    /** Like {@link #has}, for bytes that the format promises. */
    void require(int count, long framesRead) throws IOException {
        if (!has(count)) {
            throw new CaptureException("the capture is cut short "
                    + (framesRead == 0 ? "before its first packet" : "after packet " + framesRead));
        }
    }

    static CaptureException damaged(long framesRead, String detail) {
        return new CaptureException("the capture is damaged "
                + (framesRead == 0 ? "before its first packet" : "after packet " + framesRead) + ": " + detail);
    }

    static int checkedLength(long length, long framesRead) throws CaptureException {
        return checkedLength(length, 0, framesRead);
    }

    /** Refuses a length field before it sizes anything. It may cover some bytes of framing beside the record. */
    static int checkedLength(long length, int framing, long framesRead) throws CaptureException {
        if (length - framing > MAX_RECORD) {
            throw damaged(framesRead, "a record claims " + length + " bytes, and the limit is " + MAX_RECORD);
        }
        return (int) length;
    }

    /** Gives up the window: the stream from the first byte not yet consumed. */
    InputStream rest() {
        return new SequenceInputStream(new ByteArrayInputStream(buffer, start, end - start), stream);
    }

    /** The view is valid until the window is next filled. */
    void point(View view, int offset) {
        view.at(buffer, start + offset);
    }

    WireStream at(int offset) {
        return parser.at(buffer, start + offset);
    }

    byte[] copy(int offset, int length) {
        return Arrays.copyOfRange(buffer, start + offset, start + offset + length);
    }

    void advance(int count) {
        start += count;
        consumed += count;
    }

    void skip(long count, long framesRead) throws IOException {
        transfer(count, OutputStream.nullOutputStream(), framesRead);
    }

    void transfer(long count, OutputStream out, long framesRead) throws IOException {
        for (long left = count; left > 0; ) {
            require(1, framesRead);
            int step = (int) Math.min(left, end - start);
            out.write(buffer, start, step);
            advance(step);
            left -= step;
        }
    }

    /** Points the frame at bytes of the window. Its number, link type and time must be set already. */
    void lend(Frame frame, int offset, int captured, long wireLength) {
        lend(frame, origin, offset, captured, wireLength);
    }

    /** The same, for a file that describes its interfaces. */
    void lend(Frame frame, Origin described, int offset, int captured, long wireLength) {
        frame.origin = described;
        frame.interfaceId = described.interfaceId();
        frame.numberInFile = frame.number;
        frame.comments = List.of();
        frame.bytes = buffer;
        frame.offset = start + offset;
        frame.captured = captured;
        frame.length = (int) Math.max(captured, Math.min(wireLength, Integer.MAX_VALUE));
        frame.position = consumed + offset;
        frame.pseudoHeader = 0;
        if (frame.linkType == LinkType.ERF) {
            erfLosses += ErfRecords.applyHeader(frame, parser);
            if (frame.interfaceId != described.interfaceId()) {
                Origin port = described.withInterfaceId(frame.interfaceId);
                frame.origin =
                        erfPorts.merge(frame.interfaceId, port, (known, next) -> known.equals(next) ? known : next);
            }
        }
    }

    /** The sum of the loss counters in the ERF records so far; empty if they counted nothing. */
    OptionalLong erfLosses() {
        return erfLosses == 0 ? OptionalLong.empty() : OptionalLong.of(erfLosses);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
