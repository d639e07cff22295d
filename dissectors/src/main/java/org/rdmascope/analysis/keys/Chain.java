package org.rdmascope.analysis.keys;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.model.Totals;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.KeyUse;
import org.rdmascope.transport.event.Operation;

/** One lifetime of a memory key. Very many are kept, so once it is reported it keeps only what later requests are judged by. */
final class Chain {
    /** A buffer of a command that is still open. */
    record Window(Buffer buffer, Command command) {}

    final Connection connection;
    final Side owner;
    final long key;

    /** The key that had this index before, or {@link Operation#NONE}. */
    final long previousKey;

    /** The frame in which it was first seen. */
    final long began;

    ChainResult.Role role;
    ChainResult.Invalidation invalidation = ChainResult.Invalidation.UNKNOWN;

    /** The first command that it served. */
    @Nullable
    String command;

    /** How many commands advertised it. More than one means a global or long-lived key. */
    long commands;

    /** For a read sink, the key that it first read from; otherwise {@link Operation#NONE}. */
    long sourceKey = Operation.NONE;

    /** For a read sink, the id of the command that it last served, or 0, and where that data went. */
    long lastCommand;

    long lastSinkAddress;

    /** The frame that invalidated {@link #previousKey}, or 0. */
    long previousInvalidatedIn;

    /** The chain that had this index, until a request shows that this key is real. */
    @Nullable
    Chain displaced;

    /** The first chain of the same life of the key, if that is on another connection. */
    @Nullable
    Chain origin;

    /** Its Send with Invalidate, or else the completion of its last command. */
    @Nullable
    Moment end;

    /** The owner's gaps and undecoded Sends so far, as of the chain's last advertisement or end. */
    int gapsSeen;

    int opaqueSendsSeen;

    /** The last request that succeeded, and the addresses that all of them span. */
    long workedIn;

    long workedFrom;
    long workedTo;
    private int workedKinds;

    private @Nullable List<Window> windows;

    /** Null once it is reported. */
    private @Nullable Steps steps = new Steps();

    /** The accesses whose fate is open, in order, and the start of the last whose fate is known. */
    private @Nullable Deque<Operation> unfinished;

    private long lastSeen;
    private long lastFinishedFrame;
    private long lastFinishedTime;

    Chain(Connection connection, Side owner, long key, ChainResult.Role role, long previousKey, long began) {
        this.began = began;
        this.connection = connection;
        this.owner = owner;
        this.key = key;
        this.role = role;
        this.previousKey = previousKey;
    }

    List<Window> windows() {
        return windows == null ? List.of() : windows;
    }

    void open(Window window) {
        windows = windows != null ? windows : new ArrayList<>(1);
        windows.add(window);
    }

    /** Returns whether the command had the last windows that were open. */
    boolean closeWindowsOf(Command ended) {
        if (windows == null || !windows.removeIf(window -> window.command() == ended) || !windows.isEmpty()) {
            return false;
        }
        windows = null;
        return true;
    }

    /** What a request with {@link #previousKey} would be. */
    KeyUse previousKeyUse() {
        return previousInvalidatedIn != 0
                ? KeyUse.of(KeyUse.Verdict.AFTER_INVALIDATE, previousInvalidatedIn)
                : KeyUse.of(KeyUse.Verdict.STALE_TAG, began);
    }

    long lastFrame() {
        return Math.max(lastSeen, end == null ? 0 : end.frame());
    }

    void seen(Step.Kind kind, long frame, long time, long bytes) {
        lastSeen = frame;
        if (steps != null) {
            steps.seen(kind, frame, time, bytes);
        }
    }

    void accessed(Operation access) {
        if (steps != null) {
            unfinished = unfinished != null ? unfinished : new ArrayDeque<>(1);
            unfinished.add(access);
            steps.seen(Steps.kindOf(access), access.firstFrame, access.firstTime, access.length);
        }
    }

    void finished(Operation access) {
        Deque<Operation> open = unfinished;
        if (open != null) {
            if (access.status == Status.FAILED && steps != null && open.contains(access)) {
                steps.setApart(access, open, new Moment(lastFinishedFrame, lastFinishedTime));
            }
            open.remove(access);
            if (open.isEmpty() && lastFinishedFrame == 0) {
                unfinished = null; // Most keys are used once.
            }
        }
        lastFinishedFrame = access.firstFrame;
        lastFinishedTime = access.firstTime;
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

    boolean isReported() {
        return steps == null;
    }

    /** Whether its end is still to be worked out. */
    boolean isUndecided() {
        return invalidation == ChainResult.Invalidation.UNKNOWN && !isReported();
    }

    /** Returns whether its command's completion shows how it ended. */
    boolean inferFromCompletion() {
        if (end == null || commands != 1) {
            return false;
        }
        inferInvalidation("its command completed with no Send with Invalidate, which leaves that to the owner", end);
        return true;
    }

    void inferInvalidation(String reason, Moment basis) {
        Objects.requireNonNull(steps).all().add(Step.inferred(Step.Kind.INVALIDATE, reason, basis));
        // The Send with Invalidate may be in a gap of the capture.
        invalidation = end == null && connection.hasGaps && role != ChainResult.Role.READ_SINK
                ? ChainResult.Invalidation.UNKNOWN
                : ChainResult.Invalidation.LOCAL;
    }

    /** What it would report if the capture ended now. */
    ChainResult soFar() {
        Chain copy = new Chain(connection, owner, key, role, previousKey, began);
        copy.steps = Objects.requireNonNull(steps).copy();
        copy.invalidation = invalidation;
        copy.command = command;
        copy.commands = commands;
        copy.sourceKey = sourceKey;
        copy.origin = origin;
        copy.end = end;
        copy.workedIn = workedIn;
        if (copy.isUndecided()) {
            copy.inferFromCompletion();
        }
        return copy.report();
    }

    /** That of its report. */
    int richness() {
        Steps own = Objects.requireNonNull(steps);
        return Totals.Keys.richness(
                own.count() + (registrationEvidence() == null ? 0 : 1), own.hasRead(), previousKey != Operation.NONE);
    }

    /** It counts as reported. */
    void dropSteps() {
        Objects.requireNonNull(steps).drop();
        steps = null;
        unfinished = null;
    }

    /** Only once. */
    ChainResult report() {
        List<Step> all = Objects.requireNonNull(steps).all();
        dropSteps();
        String reason = registrationEvidence();
        if (reason != null) {
            all.add(0, Step.inferred(Step.Kind.REGISTER, reason, all.get(0).first()));
        }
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
                List.copyOf(all),
                origin == null ? null : new ChainResult.Origin(origin.connection.id, origin.began));
    }

    /** Null if nothing shows that the key ever existed, or if another connection's chain holds its registration. */
    private @Nullable String registrationEvidence() {
        boolean real = role != ChainResult.Role.UNADVERTISED
                || workedIn != 0
                || invalidation == ChainResult.Invalidation.REMOTE;
        if (!real || origin != null) {
            return null;
        }
        if (previousKey != Operation.NONE && previousKey != key) {
            return "a known index has a new tag, as after a fast registration";
        }
        return switch (role) {
            case ADVERTISED -> "its owner advertised it";
            case READ_SINK -> "the sink of a READ must be registered";
            case UNADVERTISED -> workedIn != 0 ? "its owner accepted a request with it" : "the peer invalidated it";
        };
    }
}
