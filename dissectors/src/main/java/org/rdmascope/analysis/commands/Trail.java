package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/** The messages of one command, from its Send until the fate of its completion is known. */
final class Trail {
    /** Past this many, a command's messages are kept as a run of the last one. */
    private static final int MAX_PIECES = 256;

    /** A further Send, a READ or a WRITE. */
    static final class Piece {
        final Operation message;
        final KeyTracker.@Nullable Sink sink;

        /** Since when it waited behind other transfers. */
        final long queuedSince;

        /** For a READ: when its response began, and since when no earlier response was in its way. */
        long responseBegan = Long.MIN_VALUE;

        long responseFreeSince;

        /** The last message of its run, their number and the bytes of those after the first. */
        Operation last;

        int count = 1;
        long moreBytes;

        Piece(Operation message, KeyTracker.@Nullable Sink sink, long queuedSince) {
            this.message = message;
            this.sink = sink;
            this.queuedSince = queuedSince;
            last = message;
        }
    }

    final Command command;
    final Operation send;
    final List<Piece> pieces = new ArrayList<>(2);

    /** The keys that no earlier command had advertised, and that so were registered for this one. */
    final List<Long> freshKeys = new ArrayList<>(1);

    DelayMeter.@Nullable Acknowledgment acknowledgment;

    @Nullable
    Operation completion;

    /** The round trips as they were known at its end. */
    long toServer = RoundTrip.UNKNOWN;

    long toSender = RoundTrip.UNKNOWN;
    boolean toServerIsMeasured;

    private FrameSet.@Nullable Builder frames;

    Trail(Command command, Operation send) {
        this.command = command;
        this.send = send;
    }

    void add(Piece piece) {
        if (pieces.size() < MAX_PIECES) {
            pieces.add(piece);
            return;
        }
        Piece run = pieces.get(MAX_PIECES - 1);
        addFrames(run.last);
        run.last = piece.message;
        run.count++;
        run.moreBytes += Math.max(0, piece.message.length);
    }

    /** Those of a run may still grow after it was passed, so the transfer's end adds them again. */
    void transferred(Operation access) {
        if (pieces.size() == MAX_PIECES) {
            addFrames(access);
        }
    }

    private void addFrames(@Nullable Operation message) {
        if (message != null) {
            frames = frames != null ? frames : new FrameSet.Builder();
            message.addFramesTo(frames);
        }
    }

    FrameSet frames() {
        addFrames(send);
        for (Piece piece : pieces) {
            addFrames(piece.message);
            addFrames(piece.last);
        }
        addFrames(completion);
        return Objects.requireNonNull(frames).build();
    }

    /** Whether the completion, or data that it stands for, is known not to have reached the command's sender. */
    boolean isUndelivered() {
        for (Piece piece : pieces) {
            if (piece.message.kind == OperationKind.WRITE && neverArrived(piece.last)) {
                return true;
            }
        }
        return completion != null && neverArrived(completion);
    }

    /** A last message often goes unacknowledged because its receiver hangs up on getting it. */
    private static boolean neverArrived(Operation message) {
        return message.status == Status.FAILED
                || (message.status == Status.UNANSWERED
                        && (message.resentPackets > 0 || message.connection.failure != null));
    }

    /** Whether some of its messages are no longer kept singly. */
    boolean isFolded() {
        return pieces.size() == MAX_PIECES;
    }
}
