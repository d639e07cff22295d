package org.rdmascope.source.live;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.CaptureWriter;
import org.rdmascope.source.file.FileErrors;
import org.rdmascope.source.file.OutputFile;
import org.rdmascope.text.Words;
import org.rdmascope.wire.gen.Headers;

/** A capture file that only its owner can read, and that ends on a whole packet even when the disk fills. */
public final class SavedFile implements Closeable {
    /** This much at most is lost to a full disk. */
    static final int FLUSH_BYTES = 1 << 16;

    private static final int PCAPNG_FRAMING = Headers.PCAPNG_BLOCK_LE.size()
            + Headers.PCAPNG_ENHANCED_PACKET_LE.size()
            + Headers.PCAPNG_BLOCK_END_LE.size();

    private final CaptureWriter writer;
    private final CaptureFormat format;
    private final @Nullable Path path;
    private long packets;
    private long bytes;
    private long flushedPackets;
    private long flushedBytes;
    private boolean failed;

    public SavedFile(OutputStream stream, CaptureFormat format, @Nullable Path path) {
        writer = CaptureWriter.to(stream, format);
        this.format = format;
        this.path = path;
    }

    public static SavedFile create(Path path, CaptureFormat format) throws WriteFailure {
        try {
            return new SavedFile(new WholeWrites(OutputFile.live(path).stream().getChannel()), format, path);
        } catch (IOException e) {
            throw new WriteFailure("cannot write " + path + ": " + FileErrors.reason(e), e);
        }
    }

    /** The name of one of a series of files, as dumpcap forms it. */
    public static Path numbered(Path pattern, long number) {
        String name = String.valueOf(pattern.getFileName());
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        String now = LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("uuuuMMddHHmmss"));
        return pattern.resolveSibling(
                String.format(Locale.ROOT, "%s_%05d_%s%s", name.substring(0, dot), number, now, name.substring(dot)));
    }

    static int sizeOf(Frame frame, CaptureFormat format) {
        return format == CaptureFormat.PCAP
                ? Headers.PCAP_RECORD_LE.size() + frame.captured
                : PCAPNG_FRAMING + ((frame.captured + 3) & ~3);
    }

    public void write(Frame frame) throws WriteFailure {
        try {
            writer.write(frame);
        } catch (IOException e) {
            flush();
            throw failure(e);
        }
        packets++;
        bytes += sizeOf(frame, format);
        if (bytes - flushedBytes >= FLUSH_BYTES) {
            flush();
        }
    }

    /** pcap has no place for a block, and leaves it out. */
    public void write(CustomBlock block) throws WriteFailure {
        try {
            writer.write(block);
        } catch (IOException e) {
            flush();
            throw failure(e);
        }
        bytes += format == CaptureFormat.PCAP ? 0 : block.data().length;
    }

    public void addComment(String comment) {
        writer.addComment(comment);
    }

    public void flush() throws WriteFailure {
        if (bytes > flushedBytes && !failed) {
            try {
                writer.flush();
            } catch (IOException e) {
                throw failure(e);
            }
            flushedPackets = packets;
            flushedBytes = bytes;
        }
    }

    private WriteFailure failure(IOException cause) {
        failed = true;
        return new WriteFailure(
                path == null
                        ? String.valueOf(cause.getMessage())
                        : "cannot write " + path + ": " + FileErrors.reason(cause) + "; it keeps its first "
                                + Words.count(flushedPackets, "packet"),
                cause);
    }

    public long packets() {
        return packets;
    }

    long flushedPackets() {
        return flushedPackets;
    }

    public long bytes() {
        return bytes;
    }

    void setDrops(long count) {
        writer.setDrops(count);
    }

    @Override
    public void close() throws WriteFailure {
        try (writer) {
            flush();
        } catch (WriteFailure e) {
            throw e;
        } catch (IOException e) {
            if (!failed) {
                throw failure(e);
            }
        }
    }

    /** The writer hands over whole records; a write that fails half-way is taken back, and none follows it. */
    private static final class WholeWrites extends OutputStream {
        private final FileChannel channel;
        private long whole;

        WholeWrites(FileChannel channel) {
            this.channel = channel;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining(); ) {
                    channel.write(rest);
                }
                whole += length;
            } catch (IOException e) {
                try (channel) {
                    channel.truncate(whole);
                } catch (IOException notAFile) {
                    e.addSuppressed(notAFile);
                }
                throw e;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
