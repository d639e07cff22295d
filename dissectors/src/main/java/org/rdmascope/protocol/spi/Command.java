package org.rdmascope.protocol.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.transport.event.Connection;

/** One upper-protocol command. Its session fills in what it asks for, and the analysis what came of it. */
public final class Command {
    public enum Phase {
        /** Without a READ or WRITE, the wire shows no phases. */
        WHOLE,
        BEFORE_DATA,
        DATA,
        AFTER_DATA
    }

    public static final long NONE = -1;

    /** The status of a completion that the capture cut short. It is not counted as a failure. */
    public static final String STATUS_NOT_CAPTURED = "not captured";

    public final Connection connection;
    public final String protocol;
    public final Side from;
    public final long tag;
    public final Moment sent;
    public final List<Buffer> buffers = new ArrayList<>(1);
    public String name;

    /** The bytes of data that it asks to move. */
    public long length = NONE;

    /** The LUN or namespace. */
    public long unit = NONE;

    /** The LBA, or the offset in a file. */
    public long offset = NONE;

    /** Data in the Send of the command or of its completion, and in further Sends that nobody asked for. */
    public long immediateBytes;

    public long unsolicitedBytes;

    /** For commands that wait for an event, and so are open at any disconnect. */
    public boolean mayStayOpen;

    /** Whether task management ended it, so that no completion is due. */
    public boolean aborted;

    /** A READ or WRITE of it stops short and was never sent again, as happens when a capture loses its last packets. */
    public boolean transferFellSilent;

    /** The session's own note of what kind of command it is, for reading the completion. */
    public int code;

    /** While it is open: what RDMA moved through the buffers that its session asked to see. */
    public @Nullable Contents contents;

    public long rdmaBytes;
    public int rdmaOperations;
    public @Nullable Moment dataStart;
    public @Nullable Moment dataEnd;
    public @Nullable Moment completed;

    /** Null until it completes. */
    public @Nullable String status;

    public boolean succeeded;

    public Command(Connection connection, String protocol, Side from, long tag, String name, Moment sent) {
        this.connection = connection;
        this.protocol = protocol;
        this.from = from;
        this.tag = tag;
        this.name = name;
        this.sent = sent;
    }

    /** The data that the capture shows, however it travelled. */
    public long bytesMoved() {
        return rdmaBytes + immediateBytes + unsolicitedBytes;
    }

    /** Empty until it completes, and if the capture holds the completion first. */
    public OptionalLong latency() {
        return between(sent, completed);
    }

    /** From the command to the first READ or WRITE for it. */
    public OptionalLong beforeData() {
        return between(sent, dataStart);
    }

    public OptionalLong duringData() {
        return between(dataStart, dataEnd);
    }

    /** From the end of the data to the completion. */
    public OptionalLong afterData() {
        return between(dataEnd, completed);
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

    private static OptionalLong between(@Nullable Moment start, @Nullable Moment end) {
        return start == null || end == null || end.frame() < start.frame()
                ? OptionalLong.empty()
                : OptionalLong.of(end.time() - start.time());
    }
}
