package org.rdmascope.cli.terminal;

import java.io.IOException;
import java.io.InputStream;

/** A bar for work that lasts more than a moment. */
public final class Progress implements AutoCloseable {
    private static final long FIRST_AFTER = 1_000_000_000L;
    private static final long EVERY = 200_000_000L;
    private static final int WIDTH = 30;

    private final StatusLine line;
    private final String activity;
    private final long total;
    private long due = System.nanoTime() + FIRST_AFTER;

    /** @param total the amount of work, or 0 if unknown; it is then shown as megabytes done */
    public Progress(StatusLine line, String activity, long total) {
        this.line = line;
        this.activity = activity;
        this.total = total;
    }

    public void update(long done) {
        long now = System.nanoTime();
        if (now - due >= 0) {
            due = now + EVERY;
            line.show(describe(activity, done, total));
        }
    }

    public static String describe(String activity, long done, long total) {
        if (total <= 0) {
            return activity + " " + done / 1_000_000 + " MB";
        }
        int percent = (int) Math.min(100, 100 * done / total);
        int filled = percent * WIDTH / 100;
        return activity + " [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + percent + "%";
    }

    /** The same bytes; reading them moves the bar, and closing them takes it away. */
    public InputStream watch(InputStream stream) {
        return new InputStream() {
            private long done;

            @Override
            public int read() throws IOException {
                return stream.read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = stream.read(bytes, offset, length);
                done += Math.max(0, count);
                if (count < 0) {
                    line.clear();
                } else {
                    update(done);
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                line.clear();
                stream.close();
            }
        };
    }

    @Override
    public void close() {
        line.clear();
    }
}
