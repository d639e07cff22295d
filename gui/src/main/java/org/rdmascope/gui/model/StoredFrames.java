package org.rdmascope.gui.model;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.rdmascope.source.ForwardingSource;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.Captures;
import org.rdmascope.taps.CaptureSet;

/** The frames of files, with how far the reading has come and a way to end it early. */
final class StoredFrames extends ForwardingSource {
    /** A record's header, for estimating the progress through several files. */
    private static final int RECORD_OVERHEAD = 24;

    private final long total;
    private final boolean joined;
    private final AtomicLong done;
    private final RightOfWay user;
    private volatile boolean stopped;
    private long estimate;

    StoredFrames(List<Path> files, Set<Integer> rocePorts, RightOfWay user) throws IOException {
        this(files, rocePorts, user, new AtomicLong());
    }

    private StoredFrames(List<Path> files, Set<Integer> rocePorts, RightOfWay user, AtomicLong done)
            throws IOException {
        super(
                files.size() > 1
                        ? CaptureSet.together(CaptureFile.ofAll(files), rocePorts)
                        : CaptureSet.alone(new CaptureFile("", () -> counted(files.get(0), done)), rocePorts));
        this.user = user;
        this.done = done;
        total = files.stream().mapToLong(file -> file.toFile().length()).sum();
        joined = files.size() > 1;
    }

    private static InputStream counted(Path file, AtomicLong done) throws IOException {
        return new FilterInputStream(Captures.stream(file)) {
            private long count;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = in.read(bytes, offset, length);
                count += Math.max(0, read);
                done.set(count);
                return read;
            }
        };
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (joined) {
            estimate += frame.captured + RECORD_OVERHEAD;
            done.lazySet(estimate);
        }
        user.giveWay();
        return !stopped && source.next(frame);
    }

    double progress() {
        return Math.min(1, (double) done.get() / (double) Math.max(1, total));
    }

    void stop() {
        stopped = true;
    }

    boolean wasStopped() {
        return stopped;
    }
}
