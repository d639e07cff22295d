package org.rdmascope.engine;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.source.Excerpt;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Origin;
import org.rdmascope.transport.event.Connection;

/** Counts what the frames show of the capture itself: its size and times, and what is cut, malformed or trips us up. */
final class FactsMeter {
    /** As deep as a storage queue is in practice. */
    private static final int MOST_WAITS_KEPT = 1024;

    final CaptureFacts capture = new CaptureFacts();
    final FramePlaces places = new FramePlaces();
    private long previousTime = Long.MIN_VALUE;
    private Origin origin = Origin.UNKNOWN;
    private long wholeFrom;

    void count(Frame frame) {
        if (frame.listed) {
            capture.frames++;
            capture.bytes += frame.length - frame.pseudoHeader;
            places.add(frame);
        }
    }

    void judge(Frame frame, Cursor.State outcome, @Nullable Packet packet, boolean isRdma) {
        if (previousTime == Long.MIN_VALUE) {
            capture.firstTime = frame.time;
        } else if (frame.time < previousTime) {
            capture.backwards = capture.backwards.and(new Moment(frame.number, frame.time));
        }
        previousTime = frame.time;
        capture.firstTime = Math.min(capture.firstTime, frame.time);
        capture.lastTime = Math.max(capture.lastTime, frame.time);
        capture.rdmaFrames += isRdma ? 1 : 0;
        if (outcome == Cursor.State.MALFORMED) {
            capture.malformed = capture.malformed.and(new Moment(frame.number, frame.time));
        } else if (packet == null
                ? outcome == Cursor.State.CUT
                : isRdma && (frame.captured < frame.length || !packet.payload.isWhole())) {
            capture.cut = capture.cut.and(new Moment(frame.number, frame.time));
            capture.longestCut = Math.max(capture.longestCut, frame.captured - frame.pseudoHeader);
        }
    }

    /** Before the frame is tracked, since it may show a gap. */
    @SuppressWarnings("ReferenceEquality") // The frames of an interface share one instance.
    void noteExcerpt(Frame frame) {
        if (frame.origin != origin) {
            origin = frame.origin;
            wholeFrom = Excerpt.wholeFrom(origin);
        }
        if (frame.numberInFile <= wholeFrom && wholeFrom > 0) {
            capture.leftOutUntil = Math.max(capture.leftOutUntil, frame.time);
        }
    }

    static String describe(Throwable bug) {
        StackTraceElement[] trace = bug.getStackTrace();
        return bug + (trace.length == 0 ? "" : " at " + trace[0]);
    }

    /** Returns its description. */
    String bug(long frame, Throwable cause) {
        String description = describe(cause);
        if (!capture.bugs.any()) {
            capture.firstBug = description;
        }
        capture.bugs = capture.bugs.and(new Moment(frame, capture.now));
        return description;
    }

    /** After the frame is tracked, since they are about its connection. */
    void readExcerptComments(Frame frame, Connection connection) {
        if (frame.comments.contains(Excerpt.GOES_ON)) {
            connection.isCutShort = true;
            capture.cutShort.set(connection.id);
        }
        if (wholeFrom == Excerpt.NEVER_WHOLE) {
            connection.waitsOfWholeCapture =
                    Objects.requireNonNullElseGet(connection.waitsOfWholeCapture, TreeMap::new);
            List<String> waits = Excerpt.waitsIn(frame.comments);
            if (!waits.isEmpty()) {
                connection.waitsOfWholeCapture.put(frame.number, waits);
            }
            if (connection.waitsOfWholeCapture.size() > MOST_WAITS_KEPT) {
                connection.waitsOfWholeCapture.pollFirstEntry();
            }
        }
    }
}
