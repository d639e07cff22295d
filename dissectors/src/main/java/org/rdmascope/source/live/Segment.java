package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.TemporaryFolder;

/**
 * A temporary file that one thread appends to while another reads. Only its owner may open it, and on Unix it loses its
 * name at once, so that not even a killed process leaves packets behind. From the first byte that the disk refuses, it
 * goes on in memory; its user bounds that by beginning another segment when this one {@link #isSpent}.
 */
public final class Segment extends OutputStream {
    private static final int MOST_IN_MEMORY = 4 << 20;
    private static final int PAGE = 1 << 16;

    private final Consumer<IOException> refusals;
    private final List<byte[]> pages = new CopyOnWriteArrayList<>();
    private @Nullable FileChannel channel;
    private boolean isRefused;
    private volatile long onDisk;
    private volatile long size;

    public Segment() {
        this(cause -> {});
    }

    /** @param refusals hears why the disk was given up */
    Segment(Consumer<IOException> refusals) {
        this.refusals = refusals;
        try {
            channel = FileChannel.open(
                    Files.createTempFile(TemporaryFolder.path(), "rdmascope-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            refuse(e);
        }
    }

    private void refuse(IOException cause) {
        isRefused = true;
        refusals.accept(cause);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length);
        long end = size;
        try {
            while (!isRefused && rest.hasRemaining()) {
                end += Objects.requireNonNull(channel).write(rest, end);
                onDisk = end;
            }
        } catch (ClosedChannelException e) {
            throw e; // That is no fault of the disk, and what it holds can no longer be read.
        } catch (IOException e) {
            refuse(e);
        }
        while (rest.hasRemaining()) {
            int place = (int) ((end - onDisk) % PAGE);
            if (place == 0) {
                pages.add(new byte[PAGE]);
            }
            int count = Math.min(rest.remaining(), PAGE - place);
            rest.get(pages.get(pages.size() - 1), place, count);
            end += count;
        }
        size = end;
    }

    long size() {
        return size;
    }

    long bytesInMemory() {
        return (long) pages.size() * PAGE;
    }

    /** Whether it has taken the 4 MiB of memory that one segment should. The next one tries the disk again. */
    public boolean isSpent() {
        return bytesInMemory() >= MOST_IN_MEMORY;
    }

    /** From the start; it ends wherever the writing has got to. Closing it leaves the segment open. */
    public InputStream reader() {
        return new BlockInput() {
            private long position;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int wanted = (int) Math.min(length, size - position);
                int count = wanted == 0 ? -1 : readAt(position, ByteBuffer.wrap(bytes, offset, wanted));
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private int readAt(long position, ByteBuffer target) throws IOException {
        long beyond = position - onDisk;
        if (beyond < 0) {
            return Objects.requireNonNull(channel).read(target, position);
        }
        int place = (int) (beyond % PAGE);
        int count = Math.min(target.remaining(), PAGE - place);
        target.put(pages.get((int) (beyond / PAGE)), place, count);
        return count;
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // Its content is not wanted any more.
        }
    }
}
