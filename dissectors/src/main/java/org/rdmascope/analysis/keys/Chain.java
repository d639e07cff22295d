package org.rdmascope.analysis.keys;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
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

    /** The frame in which it was first seen. */
    final long began;

    /** The first chain of the same life of the key, if that is on another connection. */
    @Nullable
    Chain origin;

    /** The accesses whose fate is open, in order, and the last whose fate is known. */
    private final Deque<Operation> unfinished = new ArrayDeque<>(0);

    private @Nullable Operation lastFinished;

    Chain(Connection connection, Side owner, long key, ChainResult.Role role, long previousKey, long began) {
        this.began = began;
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
                List.copyOf(steps),
                origin == null ? null : new ChainResult.Origin(origin.connection.id, origin.began));
    }

    private static Step.Kind kindOf(Operation access) {
        return access.kind == OperationKind.READ
                ? Step.Kind.READ
                : access.kind.isAtomic() ? Step.Kind.ATOMIC : Step.Kind.WRITE;
    }

    void accessed(Operation access, Moment at) {
        if (!reported) {
            unfinished.add(access);
            seen(kindOf(access), at, at, access.length);
        }
    }

    void finished(Operation access) {
        if (access.status == Status.FAILED && !reported && unfinished.contains(access)) {
            setApart(access);
        }
        unfinished.remove(access);
        lastFinished = access;
    }

    /** Cuts the run that holds a refused access into those before it, itself, and those that were sent after it. */
    private void setApart(Operation refused) {
        Step.Kind kind = kindOf(refused);
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step run = steps.get(i);
            if (run.kind() == kind && !run.refused() && run.holds(refused.firstFrame)) {
                steps.remove(i);
                steps.addAll(i, parts(run, refused));
                return;
            }
        }
    }

    private List<Step> parts(Step run, Operation refused) {
        Operation before = lastFinished != null && lastFinished.firstFrame <= refused.firstFrame ? lastFinished : null;
        Step after = null;
        boolean passed = false;
        for (Operation access : unfinished) {
            if (access == refused) {
                passed = true;
                continue;
            }
            if (kindOf(access) != run.kind() || !run.holds(access.firstFrame)) {
                continue;
            }
            if (passed) {
                after = after == null ? single(access) : after.continuedTo(start(access), Math.max(0, access.length));
            } else {
                before = access;
            }
        }
        Step itself = single(refused).asRefused();
        long count = run.count() - 1 - (after == null ? 0 : after.count());
        long bytes = run.bytes() - itself.bytes() - (after == null ? 0 : after.bytes());
        List<Step> parts = new ArrayList<>();
        if (count > 0) {
            Moment last = before != null && run.holds(before.firstFrame) ? start(before) : run.first();
            parts.add(new Step(run.kind(), run.evidence(), null, run.first(), last, count, bytes, false));
        }
        parts.add(itself);
        if (after != null) {
            parts.add(after);
        }
        return parts;
    }

    private static Moment start(Operation access) {
        return new Moment(access.firstFrame, access.firstTime);
    }

    private static Step single(Operation access) {
        return Step.seen(kindOf(access), start(access), start(access), Math.max(0, access.length));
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
            if (steps.get(i).kind() == kind && (!steps.get(i).refused() || steps.size() >= 2 * MAX_STEPS)) {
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
