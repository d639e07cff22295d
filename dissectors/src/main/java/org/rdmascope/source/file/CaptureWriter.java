package org.rdmascope.source.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/** Writes frames to a capture. The file is whole only after {@link #close} has returned. */
public abstract sealed class CaptureWriter implements Closeable permits PcapWriter, PcapngWriter {
    /** The largest that Wireshark and libpcap accept for most link types. */
    static final int SNAP_LENGTH = 262_144;

    private final OutputStream out;
    private final @Nullable String name;
    private final ByteBuffer buffer = ByteBuffer.allocate(CaptureInput.MAX_RECORD + CaptureInput.MAX_OPTIONS + 4096)
            .order(ByteOrder.LITTLE_ENDIAN);
    private boolean closed;

    CaptureWriter(OutputStream out, @Nullable String name) {
        this.out = out;
        this.name = name;
    }

    /** Creates or replaces a file, unless it is one of the {@code inputs} under any name. */
    public static CaptureWriter create(Path file, CaptureFormat format, List<Path> inputs) throws IOException {
        refuseToReplace(file, inputs);
        try {
            return open(Files.newOutputStream(file), format, file.toString());
        } catch (IOException e) {
            throw failed(file.toString(), e);
        }
    }

    public static void refuseToReplace(Path file, List<Path> inputs) throws IOException {
        if (isOneOf(file, inputs)) {
            throw new IOException("will not write " + file + ": it is the capture being read");
        }
    }

    /** Whether the file is among the others, under any name. */
    public static boolean isOneOf(Path file, List<Path> others) throws IOException {
        for (Path other : others) {
            if (Files.isRegularFile(file) && Files.exists(other) && Files.isSameFile(file, other)) {
                return true;
            }
        }
        return false;
    }

    /** Writes to a stream, and closes it in the end. The stream's own exceptions pass through. */
    public static CaptureWriter to(OutputStream out, CaptureFormat format) {
        return open(out, format, null);
    }

    private static CaptureWriter open(OutputStream out, CaptureFormat format, @Nullable String name) {
        return format == CaptureFormat.PCAP ? new PcapWriter(out, name) : new PcapngWriter(out, name);
    }

    private static IOException failed(@Nullable String name, IOException cause) {
        return name == null ? cause : new IOException("cannot write " + name + ": " + FileErrors.reason(cause), cause);
    }

    public abstract void write(Frame frame) throws IOException;

    /** pcap has no place for a custom block, and leaves it out. */
    public void write(CustomBlock block) throws IOException {}

    /** How many packets the capture lost. pcapng keeps the last count given; pcap has no place for it. */
    public void setDrops(long count) {}

    /** Adds whatever must end the file. */
    abstract void finish() throws IOException;

    /** The buffer, with room for that many more bytes. */
    final ByteBuffer room(int size) throws IOException {
        if (buffer.remaining() < size) {
            flush();
        }
        return buffer;
    }

    public final void flush() throws IOException {
        int size = buffer.position();
        buffer.clear();
        try {
            out.write(buffer.array(), 0, size);
            out.flush();
        } catch (IOException e) {
            throw failed(name, e);
        }
    }

    @Override
    public final void close() throws IOException {
        if (!closed) {
            closed = true;
            try (out) {
                finish();
                flush();
            }
        }
    }
}
