package org.rdmascope.browse;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.rdmascope.output.report.SequenceDiagram;
import org.rdmascope.store.PacketStore;

/** A stretch of one connection's sequence diagram, short enough to hold in memory. */
public record SequencePage(
        List<SequenceDiagram.Arrow> arrows, long firstFrame, long lastFrame, boolean hasEarlier, boolean hasLater) {
    public static final SequencePage EMPTY = new SequencePage(List.of(), 0, 0, false, false);
    public static final int PACKETS = 2000;

    /** Frames before a connection is recognised, as TCP's handshake is, are found by reading at most this many. */
    private static final int UNLOGGED_START = 5000;

    /** Up to {@code before} of the connection's packets that precede the frame, and then as many as fill the page. */
    public static SequencePage at(IndexedCapture capture, int connection, long frame, int before) throws IOException {
        long[] earlier = capture.plots().neighbours(connection, frame, -before - 1);
        boolean hasEarlier = earlier.length > before;
        long after = hasEarlier ? earlier[0] : 0;
        long[] later = capture.plots().neighbours(connection, after, PACKETS + 1);
        if (later.length == 0) {
            return EMPTY;
        }
        long[] frames = Arrays.copyOf(later, Math.min(PACKETS, later.length));
        long known = hasEarlier || connection > capture.connections().size()
                ? 0
                : capture.connections()
                        .reader()
                        .get(connection - 1L)
                        .value()
                        .first()
                        .frame();
        long start = known == 0 ? frames[0] : Math.min(known, frames[0]);
        LongStream opening = LongStream.range(start, frames[0]).limit(UNLOGGED_START);
        PacketStore store = capture.store();
        List<SequenceDiagram.Arrow> arrows = new SequenceDiagram(store.reader(), store.count(), connection)
                .of(LongStream.concat(opening, LongStream.of(frames)));
        return new SequencePage(arrows, start, frames[frames.length - 1], hasEarlier, later.length > PACKETS);
    }
}
