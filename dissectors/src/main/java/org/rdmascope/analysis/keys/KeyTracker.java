package org.rdmascope.analysis.keys;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Conclusions;
import org.rdmascope.analysis.ReusedSink;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.model.Step;
import org.rdmascope.model.Totals;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.KeyUse;
import org.rdmascope.transport.event.KeyUse.Verdict;
import org.rdmascope.transport.event.Operation;

/** Follows the memory keys of one connection through their lives, and judges each request against its key's history. */
public final class KeyTracker {
    /** An invalidated chain waits behind this many others before it is reported, so that a late use can still join it. */
    private static final int LINGERING = 16;

    private static final long MAX_PER_CONNECTION = 65_536;

    private final Connection connection;
    private final Conclusions conclusions;
    private final Budget budget;
    private final HostKeys hostKeys;

    /** The latest chain of each index, least recently used first. A reported chain stays as history. */
    private final RecentChains byIndex = new RecentChains();

    private @Nullable Deque<Chain> lingering;

    // Only ever compared with their earlier selves, so they may wrap.
    private int activeGaps;
    private int passiveGaps;
    private int activeOpaqueSends;
    private int passiveOpaqueSends;

    /** Long-lived keys make most lookups repeat the last one. */
    private @Nullable Chain recent;

    private boolean isSinkReused;

    /** It bounds what a chain can show, without a look at steps that have long left the processor's cache. */
    private boolean hasReads;

    /** The sink of a READ is a key that was not seen before. {@code previousKey} had its index, or is none. */
    public record Sink(long previousKey) {}

    public KeyTracker(Connection connection, Conclusions conclusions, Budget budget, HostKeys hostKeys) {
        this.hostKeys = hostKeys;
        this.connection = connection;
        this.conclusions = conclusions;
        this.budget = budget;
    }

    private int gapsOf(Side sender) {
        return sender == Side.ACTIVE ? activeGaps : passiveGaps;
    }

    private int opaqueSendsOf(Side sender) {
        return sender == Side.ACTIVE ? activeOpaqueSends : passiveOpaqueSends;
    }

    private static long indexOf(Side owner, long key, boolean isSink) {
        return key >>> 8 | (owner == Side.PASSIVE ? 1L << 24 : 0) | (isSink ? 1L << 25 : 0);
    }

    private @Nullable Chain latest(Side owner, long key) {
        Chain chain = recent;
        if (chain == null || chain.key != key || chain.owner != owner) {
            chain = byIndex.get(indexOf(owner, key, false));
            recent = chain;
        }
        return chain;
    }

    /** An advertisement by this side may be hidden from here on. */
    public void gap(Side sender) {
        activeGaps += sender == Side.ACTIVE ? 1 : 0;
        passiveGaps += sender == Side.PASSIVE ? 1 : 0;
    }

    /** A Send that no protocol decodes, and that may so advertise anything. */
    public void opaqueSend(Side sender) {
        activeOpaqueSends += sender == Side.ACTIVE ? 1 : 0;
        passiveOpaqueSends += sender == Side.PASSIVE ? 1 : 0;
    }

    /** Returns whether this is the first advertisement in the key's life. */
    public boolean advertise(Command command, Buffer buffer) {
        Chain chain = latest(command.from, buffer.key());
        if (chain == null || chain.key != buffer.key() || chain.invalidation == ChainResult.Invalidation.REMOTE) {
            chain = begin(command.from, buffer.key(), ChainResult.Role.ADVERTISED, chain, command.sent);
        }
        boolean sameCommand = false;
        for (int i = chain.windows().size() - 1; i >= 0 && !sameCommand; i--) {
            sameCommand = chain.windows().get(i).command() == command;
        }
        chain.role = ChainResult.Role.ADVERTISED;
        chain.commands += sameCommand ? 0 : 1;
        chain.command = chain.command != null ? chain.command : command.name;
        chain.end = null;
        chain.gapsSeen = gapsOf(command.from);
        chain.open(new Chain.Window(buffer, command));
        chain.seen(Step.Kind.ADVERTISE, command.sent.frame(), command.sent.time(), buffer.length());
        return chain.commands == 1 && !sameCommand && chain.origin == null;
    }

    /** {@code completion} is null if the command was lost track of. */
    public void release(Command command, @Nullable Moment completion) {
        for (Buffer buffer : command.buffers) {
            Chain chain = latest(command.from, buffer.key());
            if (chain != null && chain.closeWindowsOf(command) && chain.end == null) {
                chain.end = completion;
            }
        }
    }

    /** The open command that advertised the buffer that this READ or WRITE falls in. */
    public @Nullable Command commandOf(Operation access) {
        Chain.Window window = access.accessesMemory() ? windowOf(access) : null;
        return window == null ? null : window.command();
    }

    /** Whether several open commands offered the bytes, as they may with a global key. */
    public boolean isOfferedTwice(Operation access) {
        Chain chain = latest(access.from.peer(), access.key);
        return chain != null
                && chain.commands > 1
                && chain.windows().stream()
                                .filter(window -> window.buffer().contains(access.address, 1))
                                .count()
                        > 1;
    }

    private Chain.@Nullable Window windowOf(Operation access) {
        Chain chain = latest(access.from.peer(), access.key);
        if (chain == null || chain.key != access.key || chain.windows().isEmpty()) {
            return null;
        }
        Chain.Window containing = null;
        for (Chain.Window window : chain.windows()) {
            if (window.buffer().contains(access.address, Math.max(1, access.length))) {
                if (window.buffer().allows(access.kind)) {
                    return window;
                }
                containing = window;
            }
        }
        return containing != null || chain.commands > 1
                ? containing
                : chain.windows().get(0);
    }

    /** Returns the command that the access serves, if any. */
    @Nullable
    public Command access(Operation access) {
        hasReads |= access.kind == OperationKind.READ;
        Side owner = access.from.peer();
        Moment at = new Moment(access.firstFrame, access.firstTime);
        Chain chain = latest(owner, access.key);
        Chain.Window window = null;
        if (chain != null && chain.key == access.key) {
            window = chain.windows().isEmpty() ? null : windowOf(access);
            access.keyUse = judge(chain, window, access);
            if (chain.invalidation == ChainResult.Invalidation.REMOTE && !access.keyUse.conclusive()) {
                chain = begin(owner, access.key, ChainResult.Role.UNADVERTISED, chain, at);
            }
        } else if (chain != null && chain.previousKey == access.key && chain.role == ChainResult.Role.ADVERTISED) {
            access.keyUse = unlessHidden(chain, chain.previousKeyUse());
            chain = null;
        } else {
            chain = begin(owner, access.key, ChainResult.Role.UNADVERTISED, chain, at);
        }
        if (chain != null) {
            chain.accessed(access);
        }
        return window == null ? null : window.command();
    }

    private KeyUse judge(Chain chain, Chain.@Nullable Window window, Operation access) {
        Moment end = chain.end;
        if (chain.invalidation == ChainResult.Invalidation.REMOTE && end != null) {
            boolean conclusive = chain.opaqueSendsSeen == opaqueSendsOf(chain.owner);
            return unlessHidden(chain, new KeyUse(Verdict.AFTER_INVALIDATE, end.frame(), 0, 0, conclusive));
        }
        if (end != null) {
            return unlessHidden(chain, KeyUse.of(Verdict.AFTER_COMPLETION, end.frame()));
        }
        if (chain.windows().isEmpty()) {
            return KeyUse.NO_HISTORY;
        }
        Chain.Window nearest = window != null ? window : chain.windows().get(0);
        Buffer buffer = nearest.buffer();
        Verdict verdict = !buffer.contains(access.address, Math.max(1, access.length))
                ? Verdict.OUT_OF_BOUNDS
                : buffer.allows(access.kind) ? Verdict.VALID : Verdict.WRONG_DIRECTION;
        KeyUse use = new KeyUse(verdict, nearest.command().sent.frame(), buffer.address(), buffer.length(), true);
        return verdict == Verdict.VALID ? use : unlessHidden(chain, use);
    }

    /** For a refused request whose key was never advertised. Only now is the fate of those before it known. */
    public void compareWithWhatWorked(Operation refused) {
        Chain chain = latest(refused.from.peer(), refused.key);
        if (refused.keyUse.verdict() != Verdict.NO_HISTORY || chain == null || chain.key != refused.key) {
            return;
        }
        Chain other = hostKeys.elsewhere(chain);
        Moment end = other == null ? null : other.end;
        if (other != null
                && end != null
                && other.invalidation == ChainResult.Invalidation.REMOTE
                && end.frame() > chain.workedIn) {
            refused.keyUse = KeyUse.of(Verdict.AFTER_INVALIDATE, end.frame());
        } else if (other != null && chain.workedIn == 0) {
            refused.keyUse = KeyUse.of(Verdict.KNOWN_ELSEWHERE, other.workedIn != 0 ? other.workedIn : other.began);
        } else if (chain.workedIn != 0) {
            refused.keyUse = new KeyUse(
                    chain.hasWorkedFor(refused.kind) ? Verdict.WORKED_BEFORE : Verdict.WORKED_OTHERWISE,
                    chain.workedIn,
                    chain.workedFrom,
                    chain.workedTo - chain.workedFrom,
                    true);
        }
    }

    private KeyUse unlessHidden(Chain chain, KeyUse use) {
        return chain.gapsSeen == gapsOf(chain.owner) ? use : new KeyUse(Verdict.HIDDEN, 0, 0, 0, false);
    }

    /** On iWARP the reader names its own buffer, which it had to register. Null if it did so for an earlier READ. */
    public @Nullable Sink readInto(Operation read, @Nullable Command command) {
        Moment at = new Moment(read.firstFrame, read.firstTime);
        Chain sink = byIndex.get(indexOf(read.from, read.sinkKey(), true));
        Sink fresh = null;
        if (sink == null || sink.key != read.sinkKey()) {
            sink = begin(read.from, read.sinkKey(), ChainResult.Role.READ_SINK, sink, at);
            sink.sourceKey = read.key;
            sink.command = command == null ? null : command.name;
            fresh = new Sink(sink.previousKey);
        } else if (command != null
                && (command.id != sink.lastCommand || read.sinkAddress() == sink.lastSinkAddress)
                && sink.lastCommand != 0
                && !isSinkReused) {
            isSinkReused = true;
            conclusions.sinkReused(new ReusedSink(read, sink.began));
        }
        sink.lastCommand = command == null ? 0 : command.id;
        sink.lastSinkAddress = read.sinkAddress();
        sink.seen(Step.Kind.READ, at.frame(), at.time(), read.length);
        return fresh;
    }

    public void invalidate(Operation send) {
        Side owner = send.from.peer();
        Moment at = new Moment(send.dataEndFrame, send.dataEndTime);
        Chain chain = latest(owner, send.invalidates);
        if (chain == null || chain.key != send.invalidates || chain.invalidation == ChainResult.Invalidation.REMOTE) {
            chain = begin(owner, send.invalidates, ChainResult.Role.UNADVERTISED, chain, at);
        }
        chain.seen(Step.Kind.INVALIDATE, at.frame(), at.time(), 0);
        chain.invalidation = ChainResult.Invalidation.REMOTE;
        chain.end = at;
        chain.gapsSeen = gapsOf(owner);
        chain.opaqueSendsSeen = opaqueSendsOf(owner);
        hostKeys.remember(chain);
        lingering = lingering != null ? lingering : new ArrayDeque<>(LINGERING + 1);
        lingering.add(chain);
        if (lingering.size() > LINGERING) {
            report(lingering.remove());
        }
    }

    public void finished(Operation access) {
        Chain chain = latest(access.from.peer(), access.key);
        if (chain == null || chain.key != access.key) {
            return;
        }
        chain.finished(access);
        if (access.status == Status.OK) {
            if (chain.workedIn == 0
                    && chain.role == ChainResult.Role.UNADVERTISED
                    && chain.origin == null
                    && chain.end == null) {
                link(chain);
                hostKeys.remember(chain.origin == null ? chain : chain.origin);
            }
            chain.worked(access);
            if (chain.displaced != null) {
                supersede(chain.displaced, chain, new Moment(access.firstFrame, access.firstTime));
                chain.displaced = null;
            }
        }
    }

    /** Ties the chain to the first of its key's life, if that is on another connection. */
    private void link(Chain chain) {
        Chain other = hostKeys.elsewhere(chain);
        if (other != null
                && (other.end == null
                        || (other.commands > 1 && other.invalidation != ChainResult.Invalidation.REMOTE))) {
            chain.origin = other.origin != null ? other.origin : other;
        }
    }

    private Chain begin(Side owner, long key, ChainResult.Role role, @Nullable Chain previous, Moment at) {
        Chain chain =
                new Chain(connection, owner, key, role, previous == null ? Operation.NONE : previous.key, at.frame());
        chain.gapsSeen = gapsOf(owner);
        if (role != ChainResult.Role.READ_SINK) {
            link(chain);
        }
        if (role == ChainResult.Role.ADVERTISED && chain.origin == null) {
            hostKeys.remember(chain);
        }
        byIndex.put(indexOf(owner, key, role == ChainResult.Role.READ_SINK), chain);
        recent = null;
        if (previous == null) {
            budget.take(1);
            if (byIndex.size() > MAX_PER_CONNECTION || (budget.isExceeded() && byIndex.size() > 2)) {
                evictOldest();
            }
            return chain;
        }
        Moment end = previous.end;
        boolean invalidated = previous.invalidation == ChainResult.Invalidation.REMOTE;
        chain.previousInvalidatedIn = invalidated && end != null ? end.frame() : 0;
        if (role == ChainResult.Role.UNADVERTISED && !invalidated) {
            // The new key may be a wrong guess, which would prove nothing about the old one.
            reportDisplaced(previous);
            chain.displaced = previous;
        } else {
            supersede(previous, chain, at);
        }
        return chain;
    }

    private void supersede(Chain old, Chain successor, Moment at) {
        if (old.isUndecided() && !old.inferFromCompletion()) {
            String tag = "0x" + HexFormat.of().toHexDigits((byte) successor.key);
            old.inferInvalidation("its index came back with tag " + tag + "; how it was invalidated does not show", at);
        }
        report(old);
    }

    private void evictOldest() {
        Chain oldest = byIndex.removeOldest();
        budget.release(1);
        if (!oldest.isReported()) {
            budget.reachedAt(connection);
        }
        reportAtEnd(oldest);
    }

    private void reportDisplaced(Chain chain) {
        if (chain.displaced != null) {
            reportAtEnd(chain.displaced);
            chain.displaced = null;
        }
    }

    private void reportAtEnd(Chain chain) {
        if (chain.isUndecided()) {
            chain.inferFromCompletion();
        }
        report(chain);
    }

    private void report(Chain chain) {
        reportDisplaced(chain);
        if (!chain.isReported()) {
            if (chain.commands > 1
                    || (conclusions.wantsChain(chain.role, Totals.Keys.richness(Integer.MAX_VALUE, hasReads, true))
                            && conclusions.wantsChain(chain.role, chain.richness()))) {
                conclusions.chain(chain.report(), chain.owner);
            } else {
                conclusions.countChain(chain.role, chain.invalidation, chain.previousKey != Operation.NONE);
                chain.dropSteps();
            }
        }
    }

    public boolean tick(long now) {
        if (lingering == null) {
            return false;
        }
        while (!lingering.isEmpty()
                && now - Objects.requireNonNull(lingering.getFirst().end).time() > 1_000_000_000L) {
            report(lingering.remove());
        }
        return !lingering.isEmpty();
    }

    public void glance(Glance glance) {
        byIndex.oldestFirst().stream()
                .flatMap(chain -> Stream.of(chain.displaced, chain))
                .filter(chain -> chain != null && !chain.isReported() && glance.isNews(chain.lastFrame()))
                .sorted(Comparator.comparingLong(chain -> chain.began))
                .forEach(chain -> glance.into().publish(chain.soFar()));
    }

    public void close() {
        List<Chain> remaining = byIndex.oldestFirst();
        remaining.sort(Comparator.comparingLong(chain -> chain.began));
        remaining.forEach(this::reportAtEnd);
        budget.release(byIndex.size());
    }
}
