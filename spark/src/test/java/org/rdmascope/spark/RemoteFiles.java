package org.rdmascope.spark;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local files under the scheme {@code remote:}, which only Hadoop can open. It counts, and can be made to fail. */
public final class RemoteFiles extends RawLocalFileSystem {
    static final AtomicLong BYTES_READ = new AtomicLong();
    static final AtomicInteger OPEN = new AtomicInteger();

    /** How many more reads past the first megabyte fail. */
    static final AtomicInteger OUTAGES = new AtomicInteger();

    @Override
    public URI getUri() {
        return URI.create("remote:///");
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        FSDataInputStream local = super.open(file, bufferSize);
        OPEN.incrementAndGet();
        return new FSDataInputStream(new FSInputStream() {
            private boolean closed;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                if (getPos() > 1 << 20 && OUTAGES.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                    throw new IOException("connection reset");
                }
                int count = local.read(bytes, offset, length);
                BYTES_READ.addAndGet(Math.max(0, count));
                return count;
            }

            @Override
            public int read() throws IOException {
                return local.read();
            }

            @Override
            public void seek(long position) throws IOException {
                local.seek(position);
            }

            @Override
            public long getPos() throws IOException {
                return local.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
            }

            @Override
            public void close() throws IOException {
                OPEN.addAndGet(closed ? 0 : -1);
                closed = true;
                local.close();
            }
        });
    }
}
