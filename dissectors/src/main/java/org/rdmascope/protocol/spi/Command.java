package org.rdmascope.protocol.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.CommandStep;
import org.rdmascope.model.FrameSet;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** One upper-protocol command. Its session fills in what it asks for, and the analysis what came of it. */
public final class Command {
    /** What a session needs to know of a command when its data or its completion comes. */
    public interface Context {}

    /** Another command, which was answered while this one waited. */
    public record Witness(String name, Moment sent, Moment answered) {}

    /** What the capture's holes say of a completion that it does not show. */
    public enum Absence {
        /** No hole can hold it, so it was not sent. */
        REAL,
        /** A packet that the capture missed, and that the command's sender got in good time, fits it. */
        MISSED,
        /** A hole may hold it. */
        DOUBTFUL
    }

    public static final long NONE = -1;

    public static final long STALL_NANOS = CommandResult.STALL_NANOS;

    /** 0 for housekeeping, which is followed like a command and is no row of the io table. */
    public final long id;

    public final Connection connection;
    public final String protocol;
    public final Side from;
    public final long tag;
    public final Moment sent;
    public final List<Buffer> buffers = new ArrayList<>(1);
    public String name;
    public CommandPurpose purpose = CommandPurpose.QUERY;

    /** The name of the file or share. */
    public @Nullable String subject;

    /** A digest of the handle of its file, which is known where the name may not be; or 0. */
    public long handle;

    /** Who sent it, where a protocol names a user in each command. */
    public @Nullable String user;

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

    /** Whether it asks for its completion to be a Send with Invalidate. */
    public boolean asksForInvalidation;

    public @Nullable Context context;

    /** Null unless somebody wants the bytes of its data. */
    public @Nullable DataLayout data;

    /** While it is open: what RDMA moved through the buffers that its session asked to see. */
    public @Nullable Contents contents;

    /** A READ or WRITE of it stops short and was never sent again, as happens when a capture loses its last packets. */
    public boolean transferFellSilent;

    /** Whether an earlier command had advertised one of its keys. */
    public boolean sharesKey;

    /** Whether another open command offered the same bytes, so that a READ or WRITE may have been for either. */
    public boolean sharesBytes;

    public boolean breaksRule;

    /** Whether it came in one message with others, and so may be answered behind them. */
    public boolean isInCompound;

    public Absence absence = Absence.REAL;

    /** If its absence is doubtful: up to when it certainly had no completion. */
    public long surelyOpenUntil;

    /** Its wait was one silence of the connection, after which nothing had to be sent again. */
    public boolean waitedInSilence;

    public long rdmaBytes;
    public int rdmaOperations;
    public @Nullable Moment dataStart;
    public @Nullable Moment dataEnd;
    public @Nullable Moment completed;

    /** Null until it completes. */
    public @Nullable CommandStatus status;

    /** The first request to abort it, and the latest: an initiator that gets no answer goes on to wider resets. */
    public @Nullable Command abortRequest;

    public @Nullable Command lastAbortRequest;

    public CommandOutcome outcome = CommandOutcome.OPEN;
    public Moment ended;
    public @Nullable LatencySplit split;

    /** What the commands before it usually took, or 0 if there were too few. */
    public long usualNanos;

    /** For a stalled command. */
    public List<Witness> meanwhile = List.of();

    /** Whether the peer had sent any Send with Invalidate to this host by the command's end. */
    public boolean peerInvalidates;

    public Command(long id, Connection connection, String protocol, Side from, long tag, String name, Moment sent) {
        this.id = id;
        this.connection = connection;
        this.protocol = protocol;
        this.from = from;
        this.tag = tag;
        this.name = name;
        this.sent = sent;
        ended = sent;
    }

    public boolean isHousekeeping() {
        return id == 0;
    }

    public boolean advertises(long key) {
        for (Buffer buffer : buffers) {
            if (buffer.key() == key) {
                return true;
            }
        }
        return false;
    }

    /** The data that the capture shows, however it travelled. */
    public long bytesMoved() {
        return rdmaBytes + immediateBytes + unsolicitedBytes;
    }

    public boolean lacksData() {
        return purpose.movesData() && bytesMoved() < length;
    }

    /** Whether the capture shows that it had no completion, or none until the one that it holds. */
    public boolean isSeenToWait() {
        return completed != null
                || (absence == Absence.REAL
                        && !(isInCompound && connection.end(from.peer()).holes().wasCutSince(sent.frame())));
    }

    /** Empty until it completes, and if the capture holds the completion first. */
    public OptionalLong latency() {
        return Moment.between(sent, completed);
    }

    /** Until it ended, in whatever way. */
    public long waited() {
        return Math.max(0, ended.time() - sent.time());
    }

    /** A clock that counts whole seconds makes a second of the shortest wait. */
    private long clockTick() {
        return sent.time() % STALL_NANOS == 0 && ended.time() % STALL_NANOS == 0 ? STALL_NANOS : 0;
    }

    /** Whether its sender expects an answer soon. */
    public boolean isDue() {
        return !mayStayOpen && purpose != CommandPurpose.LENGTHY;
    }

    public boolean hasStalled() {
        return isDue() && outcome != CommandOutcome.UNKNOWN && isStall(waited() - clockTick());
    }

    /** Whether so long a wait is abnormal for it. */
    public boolean isStall(long nanos) {
        // Other commands are no measure for a login or a flush, which take seconds on a healthy target.
        long least = purpose == CommandPurpose.LOGIN || purpose == CommandPurpose.FLUSH ? 5 * STALL_NANOS : STALL_NANOS;
        return nanos >= Math.max(least, 4 * usualNanos);
    }

    public boolean wasAborted() {
        return abortRequest != null || (status != null && status.kind() == CommandStatus.Kind.ABORTED);
    }

    /** Its name, and what it was for: the blocks or the file. */
    public Sentence described() {
        Sentence words = Sentence.of("{command}").text(name);
        if (purpose.movesData() && length > 0) {
            words = words.and(" of {length}").size(length);
        }
        if (offset != NONE) {
            words = words.and(unit == NONE ? " at offset {offset}" : " at LBA {lba}")
                    .number(offset);
        }
        if (subject != null) {
            return words.and(offset == NONE ? " of \"{file}\"" : " in \"{file}\"")
                    .text(subject);
        }
        return unit == NONE || offset == NONE
                ? words
                : words.and(" of unit {unit}").number(unit);
    }

    /** Its result without the steps and frames, which cost most. */
    public CommandResult figures() {
        return result(split, List.of(), FrameSet.EMPTY);
    }

    public CommandResult result(@Nullable LatencySplit split, List<CommandStep> steps, FrameSet frames) {
        List<Long> keys = new ArrayList<>(buffers.size());
        for (Buffer buffer : buffers) {
            if (!keys.contains(buffer.key())) {
                keys.add(buffer.key());
            }
        }
        return new CommandResult(
                id,
                connection.id,
                protocol,
                from,
                connection.end(from).address,
                name,
                purpose,
                subject,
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
                outcome,
                ended,
                status,
                split,
                steps,
                frames);
    }

    /** Whether both are for the same unit or file, as far as the capture shows. */
    public boolean hasTheTargetOf(Command other) {
        boolean areNamed = subject != null && other.subject != null;
        return unit == other.unit && (areNamed ? Objects.equals(subject, other.subject) : handle == other.handle);
    }
}
