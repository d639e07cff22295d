package org.rdmascope.protocol.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Side;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** One upper-protocol command. Its session fills in what it asks for, and the analysis what came of it. */
public final class Command {
    /** What a session needs to know of a command when its data or its completion comes. */
    public interface Context {}

    public static final long NONE = -1;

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

    public @Nullable Context context;

    /** While it is open: what RDMA moved through the buffers that its session asked to see. */
    public @Nullable Contents contents;

    public long rdmaBytes;
    public int rdmaOperations;
    public @Nullable Moment dataStart;
    public @Nullable Moment dataEnd;
    public @Nullable Moment completed;

    /** Null until it completes. */
    public @Nullable CommandStatus status;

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
        return Moment.between(sent, completed);
    }

    public CommandResult result() {
        List<Long> keys = new ArrayList<>(buffers.size());
        for (Buffer buffer : buffers) {
            if (!keys.contains(buffer.key())) {
                keys.add(buffer.key());
            }
        }
        return new CommandResult(
                connection.id,
                protocol,
                from,
                connection.end(from).address,
                name,
                tag,
                Operation.known(unit),
                Operation.known(offset),
                Operation.known(length),
                immediateBytes,
                unsolicitedBytes,
                rdmaBytes,
                rdmaOperations,
                List.copyOf(keys),
                sent,
                dataStart,
                dataEnd,
                completed,
                mayStayOpen,
                aborted,
                status == null ? null : status.name(),
                (status == null || status.kind() == CommandStatus.Kind.NOT_CAPTURED) ? null : status.succeeded());
    }
}
