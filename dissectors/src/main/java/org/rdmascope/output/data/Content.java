package org.rdmascope.output.data;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.TemporaryFolder;
import org.rdmascope.source.file.FileErrors;

/** Some bytes of a message or of a command's data, each at its place. Past a small size they are kept in a temporary file. */
public final class Content implements Closeable {
    private static final int IN_MEMORY = 1 << 16;

    /** From the first offset up to, and without, the second. */
    public record Range(long from, long to) {
        public long length() {
            return to - from;
        }

        @Override
        public String toString() {
            return length() == 1 ? "byte " + from : "bytes " + from + " to " + (to - 1);
        }
    }

    /** The ends of the runs that are at hand, by their starts. */
    private final TreeMap<Long, Long> runs = new TreeMap<>();

    private byte[] memory = new byte[0];
    private @Nullable FileChannel file;

    /** Bytes that are here already stay as they are. */
    void put(long offset, byte[] bytes, int from, int length) throws IOException {
        for (Range hole : holes(new Range(offset, offset + length))) {
            write(hole.from, ByteBuffer.wrap(bytes, from + (int) (hole.from - offset), (int) hole.length()));
        }
        Map.Entry<Long, Long> before = runs.floorEntry(offset);
        long start = before != null && before.getValue() >= offset ? before.getKey() : offset;
        long end = offset + length;
        Map<Long, Long> joined = runs.subMap(start, true, end, true);
        for (long other : joined.values()) {
            end = Math.max(end, other);
        }
        joined.clear();
        if (end > start) {
            runs.put(start, end);
        }
    }

    private void write(long offset, ByteBuffer bytes) throws IOException {
        long end = offset + bytes.remaining();
        if (file == null && end <= IN_MEMORY) {
            memory = end <= memory.length
                    ? memory
                    : Arrays.copyOf(memory, (int) Math.min(IN_MEMORY, Math.max(end, 2L * memory.length)));
            bytes.get(memory, (int) offset, bytes.remaining());
            return;
        }
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile(TemporaryFolder.path(), "rdmascope-", ".data"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
                write(0, ByteBuffer.wrap(memory));
                memory = new byte[0];
            }
            while (bytes.hasRemaining()) {
                file.write(bytes, end - bytes.remaining());
            }
        } catch (FileSystemException e) {
            throw new IOException("cannot keep the data in " + TemporaryFolder.path() + ": " + FileErrors.reason(e), e);
        }
    }

    /** Takes what the other has and this lacks. */
    void fillFrom(Content other) throws IOException {
        for (Range run : other.runs()) {
            try (InputStream in = other.open(run)) {
                byte[] chunk = new byte[IN_MEMORY];
                for (long at = run.from; at < run.to; ) {
                    int count = in.readNBytes(chunk, 0, chunk.length);
                    put(at, chunk, 0, count);
                    at += count;
                }
            }
        }
    }

    /** What is at hand, in order. */
    public List<Range> runs() {
        return runs.entrySet().stream()
                .map(run -> new Range(run.getKey(), run.getValue()))
                .toList();
    }

    boolean holdsAll(long length) {
        return length == 0 || runs.getOrDefault(0L, 0L) >= length;
    }

    List<Range> holes(Range within) {
        List<Range> holes = new ArrayList<>(1);
        Map.Entry<Long, Long> before = runs.floorEntry(within.from);
        long at = before == null ? within.from : Math.max(within.from, before.getValue());
        for (Map.Entry<Long, Long> run :
                runs.subMap(within.from, false, within.to, false).entrySet()) {
            holes.add(new Range(at, run.getKey()));
            at = run.getValue();
        }
        if (at < within.to) {
            holes.add(new Range(at, within.to));
        }
        return holes;
    }

    /** The range must be at hand. */
    public InputStream open(Range range) throws IOException {
        if (!holes(range).isEmpty()) {
            throw new IllegalArgumentException("the capture lacks some of " + range);
        }
        return file == null
                ? new ByteArrayInputStream(memory, (int) range.from, (int) range.length())
                : BoundedInputStream.builder()
                        .setInputStream(Channels.newInputStream(file.position(range.from)))
                        .setMaxCount(range.length())
                        .setPropagateClose(false)
                        .get();
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
