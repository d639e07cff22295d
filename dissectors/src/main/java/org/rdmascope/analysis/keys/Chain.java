package org.rdmascope.analysis.keys;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.KeyUse;
import org.rdmascope.transport.event.Operation;

/** One lifetime of a memory key, while it is being followed. */
public final class Chain {
    /** After this many, steps fold into the latest of their kind even if others came between. */
    private static final int MAX_STEPS = 24;

    /** A buffer of a command that is still open. */
    public record Window(Buffer buffer, Command command) {}

    public final Connection connection;
    public final Side owner;
    public final long key;

    /** The key that had this index before, or {@link Operation#NONE}. */
    public final long previousKey;

    public final List<Step> steps = new ArrayList<>(4);
    public ChainResult.Role role;
    public ChainResult.Invalidation invalidation = ChainResult.Invalidation.UNKNOWN;

    /** The first command that it served. */
    public @Nullable String command;

    /** How many commands advertised it. More than one means a global or long-lived key. */
    public long commands;

    /** For a read sink, the key that it first read from; otherwise {@link Operation#NONE}. */
    public long sourceKey = Operation.NONE;

    final List<Window> windows = new ArrayList<>(0);

    /** What a request with {@link #previousKey} would be. */
    KeyUse previousKeyUse = KeyUse.NO_HISTORY;

    /** The chain that had this index, until a request shows that this key is real. */
    @Nullable
    Chain displaced;

    /** Its Send with Invalidate, or else the completion of its last command. */
    @Nullable
    Moment end;

    /** The owner's gaps and undecoded Sends so far, as of the chain's last advertisement or end. */
    long gapsSeen;

    long opaqueSendsSeen;
    /** The last request that succeeded, and the addresses that all of them span. */
    long workedIn;

    long workedFrom;
    long workedTo;
    private int workedKinds;
    boolean reported;

    Chain(Connection connection, Side owner, long key, ChainResult.Role role, long previousKey) {
        this.connection = connection;
        this.owner = owner;
        this.key = key;
        this.role = role;
        this.previousKey = previousKey;
    }

    public ChainResult result() {
        return new ChainResult(
                connection.id,
                connection.end(owner).address,
                key,
                role,
                command,
                commands,
                Operation.known(previousKey),
                Operation.known(sourceKey),
                invalidation,
                List.copyOf(steps));
    }

    void worked(Operation access) {
        long end = access.address + Math.max(0, access.length);
        if (workedIn == 0 || Long.compareUnsigned(access.address, workedFrom) < 0) {
            workedFrom = access.address;
        }
        if (workedIn == 0 || Long.compareUnsigned(end, workedTo) > 0) {
            workedTo = end;
        }
        workedIn = access.firstFrame;
        workedKinds |= right(access.kind);
    }

    boolean hasWorkedFor(OperationKind kind) {
        return (workedKinds & right(kind)) != 0;
    }

    private static int right(OperationKind kind) {
        return kind == OperationKind.READ ? 1 : kind.isAtomic() ? 2 : 4;
    }

    void seen(Step.Kind kind, Moment first, Moment last, long bytes) {
        if (reported) {
            return;
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (steps.get(i).kind() == kind) {
                steps.set(i, steps.get(i).continuedTo(last, Math.max(0, bytes)));
                return;
            }
            if (steps.size() < MAX_STEPS) {
                break;
            }
        }
        steps.add(Step.seen(kind, first, last, Math.max(0, bytes)));
    }
}
