package org.rdmascope.model;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One upper-protocol command that completed, or that never will in this capture.
 *
 * @param id counts the commands of one run from 1; it is the {@code rdma.io.id} of this command's frames
 * @param subject the name of the file or share
 * @param ended its completion, or else where it was given up or the capture ended
 * @param split null where the capture lacks the acknowledgments that tell
 * @param frames those that carry the command, its data and its completion
 * @param unit the LUN or namespace
 * @param offset the LBA, or the offset in a file
 * @param length the bytes of data that it asks to move
 * @param awaitsEvent whether it is answered only when something happens, and so is open at any disconnect
 * @param answer null without a completion
 */
public record CommandResult(
        long id,
        int connection,
        String protocol,
        Side side,
        Address from,
        String name,
        CommandPurpose purpose,
        @Nullable String subject,
        long tag,
        @Nullable Long unit,
        @Nullable Long offset,
        @Nullable Long length,
        long immediateBytes,
        long unsolicitedBytes,
        long rdmaBytes,
        int rdmaOperations,
        List<Long> keys,
        Moment sent,
        @Nullable Moment dataStart,
        @Nullable Moment dataEnd,
        @Nullable Moment completed,
        boolean awaitsEvent,
        CommandOutcome outcome,
        Moment ended,
        @Nullable CommandStatus answer,
        @Nullable LatencySplit split,
        List<CommandStep> steps,
        FrameSet frames)
        implements Serializable {

    /** A wait this long is a stall, if it is also far beyond that of the command's peers. */
    public static final long STALL_NANOS = 1_000_000_000;

    /** For those who sum commands up, and keep few.
     *
     * @param figures the command, which may lack its steps and frames
     * @param whole valid only while the sketch is being published */
    public record Sketch(CommandResult figures, Supplier<CommandResult> whole) {}

    /** Null without a completion. */
    public @Nullable String status() {
        return answer == null ? null : answer.name();
    }

    /** Null without a completion, or if the capture cut off its status. */
    public @Nullable Boolean succeeded() {
        if (outcome == CommandOutcome.UNDELIVERED) {
            return false;
        }
        return (answer == null || answer.kind() == CommandStatus.Kind.NOT_CAPTURED) ? null : answer.succeeded();
    }

    public boolean hasFailed() {
        return Boolean.FALSE.equals(succeeded());
    }

    public boolean aborted() {
        return outcome == CommandOutcome.ABORTED || (answer != null && answer.kind() == CommandStatus.Kind.ABORTED);
    }

    /** Its latency or, without a completion, how long it is known to have waited. */
    public OptionalLong waited() {
        return outcome == CommandOutcome.UNKNOWN ? OptionalLong.empty() : Moment.between(sent, ended);
    }

    /** What it adds to the statistics: its latency or, if it stalled and never completed, how long it waited. */
    public OptionalLong countedLatency() {
        OptionalLong waited = completed != null ? latency() : waited();
        return waited.isPresent() && (completed != null || waited.getAsLong() >= STALL_NANOS)
                ? OptionalLong.of(Math.max(0, waited.getAsLong()))
                : OptionalLong.empty();
    }

    /** The data that the capture shows, however it travelled. */
    public long bytesMoved() {
        return rdmaBytes + immediateBytes + unsolicitedBytes;
    }

    /** Empty until it completes, and if the capture holds the completion first. */
    public OptionalLong latency() {
        return Moment.between(sent, completed);
    }

    /** From the command to the first READ or WRITE for it. */
    public OptionalLong beforeData() {
        return Moment.between(sent, dataStart);
    }

    public OptionalLong duringData() {
        return Moment.between(dataStart, dataEnd);
    }

    /** From the end of the data to the completion. */
    public OptionalLong afterData() {
        return Moment.between(dataEnd, completed);
    }

    /** Its length, with 0 for none. */
    public long bytesAsked() {
        return length == null ? 0 : length;
    }
}
