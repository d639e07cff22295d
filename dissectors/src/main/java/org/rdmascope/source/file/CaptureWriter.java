package org.rdmascope.source.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Writes frames to a capture. The file is whole only after {@link #close} has returned. */
public abstract sealed class CaptureWriter implements Closeable permits PcapWriter, PcapngWriter {
    /** The largest that Wireshark and libpcap accept for most link types. */
    static final int SNAP_LENGTH = 262_144;

    private record Target(Path name, OutputFile output) {}

    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(CaptureInput.MAX_RECORD + CaptureInput.MAX_OPTIONS + 4096)
            .order(ByteOrder.LITTLE_ENDIAN);

    /** Where in the buffer each record starts. */
    private int[] starts = new int[1024];

    private int records;
    private long written;
    private @Nullable Target file;
    private boolean failed;
    private boolean withheld;
    private boolean closed;

    CaptureWriter(OutputStream out) {
        this.out = out;
    }

    /**
     * Writes a file, unless it is one of the {@code inputs} under any name. If writing fails, an older file of that name
     * stays as it was, and a new one ends on a whole packet.
     */
    public static CaptureWriter create(Path file, CaptureFormat format, List<Path> inputs) throws IOException {
        OutputGuard.check(file, OutputKind.CAPTURE, inputs);
        try {
            return to(new Target(file, OutputFile.growing(file, OutputKind.CAPTURE)), format);
        } catch (IOException e) {
            throw FileErrors.cannotWrite(file, e);
        }
    }

    /** Writes a copy without payloads, which appears only if {@link #publish} is reached. */
    public static CaptureWriter createWhole(Path file, CaptureFormat format) throws IOException {
        try {
            CaptureWriter writer = to(new Target(file, OutputFile.whole(file, OutputKind.SHARED_CAPTURE)), format);
            writer.withheld = true;
            return writer;
        } catch (IOException e) {
            throw FileErrors.cannotWrite(file, e);
        }
    }

    private static CaptureWriter to(Target file, CaptureFormat format) {
        CaptureWriter writer = to(file.output().stream(), format);
        writer.file = file;
        return writer;
    }

    /** Writes to a stream, and closes it in the end. The stream's own exceptions pass through. */
    public static CaptureWriter to(OutputStream out, CaptureFormat format) {
        return format == CaptureFormat.PCAP ? new PcapWriter(out) : new PcapngWriter(out);
    }

    public abstract void write(Frame frame) throws IOException;

    /** pcap has no place for a custom block, and leaves it out. */
    public void write(CustomBlock block) throws IOException {}

    /** How many packets the capture lost. pcapng keeps the last count given; pcap has no place for it. */
    public void setDrops(long count) {}

    /** For the capture as a whole, beside those that its first frame brings. Only before anything is written; pcap has no place for it. */
    public void addComment(String comment) {}

    /** Adds whatever must end the file. */
    abstract void finish() throws IOException;

    /** The buffer, with room for the next record. */
    final ByteBuffer room(int size) throws IOException {
        if (buffer.remaining() < size) {
            flush();
        }
        if (records == starts.length) {
            starts = Arrays.copyOf(starts, 2 * records);
        }
        starts[records++] = buffer.position();
        return buffer;
    }

    /** After one failure, nothing more is written. */
    public final void flush() throws IOException {
        try {
            if (!failed) {
                out.write(buffer.array(), 0, buffer.position());
                out.flush();
                written += buffer.position();
            }
        } catch (IOException e) {
            failed = true;
            throw file == null ? e : takeBack(file, e);
        } finally {
            buffer.clear();
            records = 0;
        }
    }

    /** Removes the record that was written only in part. */
    private IOException takeBack(Target target, IOException cause) throws IOException {
        IOException failure = FileErrors.cannotWrite(target.name(), cause);
        if (!target.output().keepsItsStart()) {
            return failure;
        }
        int place =
                Arrays.binarySearch(starts, 0, records, (int) (target.output().size() - written));
        target.output().truncate(written + starts[place >= 0 ? place : Math.max(0, -place - 2)]);
        return new IOException(failure.getMessage() + "; it ends after the last packet that fitted", cause);
    }

    /** Closes the file, and gives it its name. */
    public final void publish() throws IOException {
        withheld = false;
        close();
    }

    @Override
    public final void close() throws IOException {
        if (!closed) {
            closed = true;
            try (Closeable unused = file == null ? out : file.output()) {
                finish();
                flush();
                if (file != null && !failed && !withheld) {
                    file.output().finish();
                }
            }
        }
    }
}
