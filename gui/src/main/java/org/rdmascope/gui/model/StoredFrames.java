package org.rdmascope.gui.model;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFile;
import org.rdmascope.source.file.Captures;
import org.rdmascope.taps.CaptureSet;

/** The frames of files, with how far the reading has come and a way to end it early. */
final class StoredFrames implements FrameSource {
    /** A record's header, for estimating the progress through several files. */
    private static final int RECORD_OVERHEAD = 24;

    private final FrameSource source;
    private final long total;
    private final boolean joined;
    private volatile long done;
    private volatile boolean stopped;
    private long estimate;

    StoredFrames(List<Path> files, Set<Integer> rocePorts) throws IOException {
        total = files.stream().mapToLong(file -> file.toFile().length()).sum();
        joined = files.size() > 1;
        source = joined
                ? CaptureSet.together(CaptureFile.ofAll(files), rocePorts)
                : CaptureSet.alone(new CaptureFile("", () -> counted(files.get(0))), rocePorts);
    }

    private InputStream counted(Path file) throws IOException {
        return new FilterInputStream(Captures.stream(file)) {
            private long count;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = in.read(bytes, offset, length);
                count += Math.max(0, read);
                done = count;
                return read;
            }
        };
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (joined) {
            estimate += frame.captured + RECORD_OVERHEAD;
            done = estimate;
        }
        return !stopped && source.next(frame);
    }

    double progress() {
        return Math.min(1, (double) done / (double) Math.max(1, total));
    }

    void stop() {
        stopped = true;
    }

    boolean wasStopped() {
        return stopped;
    }

    @Override
    public OptionalLong drops() {
        return source.drops();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
