package org.rdmascope.model;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One upper-protocol command that completed, or that never will in this capture.
 *
 * @param unit the LUN or namespace
 * @param offset the LBA, or the offset in a file
 * @param length the bytes of data that it asks to move
 * @param awaitsEvent whether it is answered only when something happens, and so is open at any disconnect
 * @param succeeded null without a completion, or if the capture cut off its status
 */
public record CommandResult(
        int connection,
        String protocol,
        Side side,
        Address from,
        String name,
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
        boolean aborted,
        @Nullable String status,
        @Nullable Boolean succeeded)
        implements Serializable {
    public enum Phase {
        /** Without a READ or WRITE, the wire shows no phases. */
        WHOLE,
        BEFORE_DATA,
        DATA,
        AFTER_DATA
    }

    public boolean hasFailed() {
        return Boolean.FALSE.equals(succeeded);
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

    /** The phase that took longest; null until it completes. */
    public @Nullable Phase slowestPhase() {
        if (completed == null) {
            return null;
        }
        if (dataStart == null || dataEnd == null) {
            return Phase.WHOLE;
        }
        long before = beforeData().orElse(0);
        long during = duringData().orElse(0);
        long after = afterData().orElse(0);
        return before >= Math.max(during, after) ? Phase.BEFORE_DATA : during >= after ? Phase.DATA : Phase.AFTER_DATA;
    }

    public OptionalLong timeIn(Phase phase) {
        return switch (phase) {
            case WHOLE -> latency();
            case BEFORE_DATA -> beforeData();
            case DATA -> duringData();
            case AFTER_DATA -> afterData();
        };
    }

    /** Its length, with 0 for none. */
    public long bytesAsked() {
        return length == null ? 0 : length;
    }
}
