package org.rdmascope.store.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.source.file.Captures;
import org.rdmascope.source.live.SavedFile;
import org.rdmascope.source.live.Segment;
import org.rdmascope.source.live.WriteFailure;

/** The newest packets, up to a size, in temporary files. */
final class PacketRing implements Closeable {
    private static final int PARTS = 8;

    private record Part(Segment segment, SavedFile writer, long firstFrame) {}

    private final long partBytes;
    private final Deque<Part> parts = new ArrayDeque<>();

    PacketRing(long bytes) {
        partBytes = Math.max(1, bytes / PARTS);
    }

    void add(Frame frame) throws WriteFailure {
        Part last = parts.peekLast();
        if (last == null || last.writer().bytes() >= partBytes || last.segment().isSpent()) {
            if (parts.size() == PARTS) {
                parts.remove().segment().close();
            }
            Segment segment = new Segment();
            last = new Part(segment, new SavedFile(segment, CaptureFormat.PCAPNG, null), frame.number);
            parts.add(last);
        }
        last.writer().write(frame);
    }

    /** The number of the oldest frame that is held, or {@link Long#MAX_VALUE}. */
    long firstFrame() {
        return parts.isEmpty() ? Long.MAX_VALUE : parts.getFirst().firstFrame();
    }

    void copyTo(SavedFile file) throws IOException {
        Frame frame = new Frame();
        for (Part part : parts) {
            part.writer().flush();
            try (FrameSource frames = Captures.open(part.segment().reader())) {
                while (frames.next(frame)) {
                    file.write(frame);
                }
            }
        }
    }

    @Override
    public void close() {
        parts.forEach(part -> part.segment().close());
        parts.clear();
    }
}
