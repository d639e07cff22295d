package org.rdmascope.browse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.report.SequenceDiagram;

/** A stretch of one connection's sequence diagram, short enough to hold in memory. */
public record SequencePage(
        List<SequenceDiagram.Arrow> arrows, long firstFrame, long lastFrame, boolean hasEarlier, boolean hasLater) {
    public static final SequencePage EMPTY = new SequencePage(List.of(), 0, 0, false, false);
    public static final int PACKETS = 2000;

    /** Frames before a connection is recognised, as TCP's handshake is, are found by reading at most this many. */
    private static final int UNLOGGED_START = 5000;

    /** Up to {@code before} of the connection's packets that precede the frame, and then as many as fill the page. With a selection, only those that are in it. */
    public static SequencePage at(
            IndexedCapture capture, int connection, long frame, int before, @Nullable FrameSelection passing)
            throws IOException {
        ConnectionFrames own = new ConnectionFrames(capture.plots(), connection, passing);
        long[] earlier = own.neighbours(frame, -before - 1);
        boolean hasEarlier = earlier.length > before;
        long after = hasEarlier ? earlier[0] : 0;
        long[] later = own.neighbours(after, PACKETS + 1);
        long[] frames = Arrays.copyOf(later, Math.min(PACKETS, later.length));
        List<Long> opening = hasEarlier ? List.of() : opening(capture, connection, own);
        SequenceDiagram diagram =
                new SequenceDiagram(capture.store().reader(), capture.store().count(), connection);
        List<SequenceDiagram.Arrow> arrows =
                new ArrayList<>(diagram.of(opening.stream().mapToLong(Long::longValue), any -> true));
        for (List<Long> run : own.runs(frames)) {
            arrows.addAll(diagram.of(
                    run.stream().mapToLong(Long::longValue), number -> Arrays.binarySearch(frames, number) >= 0));
        }
        return arrows.isEmpty()
                ? EMPTY
                : new SequencePage(
                        arrows,
                        arrows.get(0).firstFrame(),
                        frames.length == 0 ? arrows.get(arrows.size() - 1).lastFrame() : frames[frames.length - 1],
                        hasEarlier,
                        later.length > PACKETS);
    }

    /** The frames from the connection's start up to the first that is known to be its own. */
    private static List<Long> opening(IndexedCapture capture, int connection, ConnectionFrames own) throws IOException {
        long[] logged = capture.plots().neighbours(connection, 0, 1);
        if (logged.length == 0 || connection > capture.connections().size()) {
            return List.of();
        }
        long start = capture.connections()
                .reader()
                .get(connection - 1L)
                .value()
                .first()
                .frame();
        List<Long> frames = new ArrayList<>();
        for (long frame = start; start > 0 && frame < Math.min(logged[0], start + UNLOGGED_START); frame++) {
            if (own.passes(frame)) {
                frames.add(frame);
            }
        }
        return frames;
    }
}
