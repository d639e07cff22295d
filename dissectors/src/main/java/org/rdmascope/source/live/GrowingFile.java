package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.file.Captures;

/** A file that another program is still writing. At its end a read waits for more, until the feed is stopped. */
final class GrowingFile implements Feed {
    private static final int POLL_MILLIS = 50;

    private final Path path;
    private final InputStream file;
    private final StreamFeed feed;
    private volatile boolean stopped;

    GrowingFile(Path path) throws CaptureException {
        this.path = path;
        try {
            file = Captures.stream(path);
        } catch (CaptureException e) {
            throw new CaptureException(path + ": " + e.getMessage());
        }
        feed = new StreamFeed(path.toString(), Tail::new);
    }

    @Override
    public void run(Outlet outlet) throws IOException {
        feed.run(outlet);
    }

    @Override
    public void stop() {
        feed.stop();
        stopped = true;
    }

    @Override
    public void abandon() {
        stop();
        try {
            file.close();
        } catch (IOException e) {
            // It was only read.
        }
    }

    @Override
    public long quietUntil() {
        return feed.quietUntil();
    }

    private final class Tail extends BlockInput {
        private long position;

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            while (true) {
                boolean isLastTry = stopped;
                int count = file.read(bytes, offset, length);
                if (count >= 0 || isLastTry) {
                    position += Math.max(0, count);
                    return count;
                }
                if (path.toFile().length() < position) {
                    throw new CaptureException("the file was removed or started afresh while it was followed");
                }
                try {
                    Thread.sleep(POLL_MILLIS);
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
            }
        }
    }
}
