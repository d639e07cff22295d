package org.rdmascope.analysis;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Levels;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.Totals;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;

/** Publishes what the analysis concludes about one connection, to the checks and as results, and sums it up. */
public final class Conclusions {
    private static final List<OperationKind> KINDS = List.of(OperationKind.values());
    private static final long[] NO_TRAFFIC = {};
    private static final KeySum[] NO_KEYS = {};

    private final Connection connection;
    private final Analysis analysis;

    /** For each side and kind of operation, a count and then its bytes. It ends with the last that is in use. */
    private long[] traffic = NO_TRAFFIC;

    /** One for each role that has occurred. */
    private KeySum[] keys = NO_KEYS;

    /** Counted apart from {@link #commands}, so that a healthy one makes no new sum. */
    private long succeeded;

    private Totals.Commands commands = Totals.Commands.NONE;
    private @Nullable Side lastRequester;
    private long inARow;

    Conclusions(Connection connection, Analysis analysis) {
        this.connection = connection;
        this.analysis = analysis;
    }

    @SuppressWarnings("EnumOrdinal") // An index into an array of this class's own.
    private static int slot(Side sender, OperationKind kind) {
        return 4 * kind.ordinal() + (sender == Side.ACTIVE ? 0 : 2);
    }

    void requested(Operation operation) {
        inARow = operation.from == lastRequester ? inARow + 1 : 1;
        lastRequester = operation.from;
        if (inARow <= Requested.LONGEST_TURN + 1 && !connection.hasCommands) {
            analysis.requests.publish(new Requested(operation));
        }
    }

    public void operation(Operation operation) {
        long bytes = operation.bytesMoved();
        int slot = slot(operation.from, operation.kind);
        if (slot >= traffic.length) {
            traffic = Arrays.copyOf(traffic, slot + 2);
        }
        traffic[slot]++;
        traffic[slot + 1] += bytes;
        Endpoint sender = connection.end(operation.from);
        if (operation.status == OperationResult.Status.UNANSWERED
                && operation.resentPackets > 0
                && sender.firstUnanswered == null) {
            sender.firstUnanswered = operation;
        }
        analysis.operations.publish(operation);
        if (operation.status != OperationResult.Status.OK || operation.answeredShort || operation.keyUse.isMisuse()) {
            analysis.context().events().publish(new Irregular(operation));
        }
        if (analysis.moved.isWanted()) {
            analysis.moved.publish(new Levels.Moved(operation.dataEndTime, bytes));
        }
        if (!operation.lingers) {
            row(operation);
        }
    }

    void row(Operation operation) {
        if (analysis.operationResults.isWanted()) {
            analysis.operationResults.publish(operation.result());
        }
    }

    private @Nullable KeySum sumOf(ChainResult.Role role) {
        for (KeySum sum : keys) {
            if (sum.role() == role) {
                return sum;
            }
        }
        return null;
    }

    /** False if it is enough to {@linkplain #countChain count} it. */
    public boolean wantsChain(ChainResult.Role role, int richness) {
        KeySum sum = sumOf(role);
        return sum == null
                || !sum.hasAsGoodAnExample(richness)
                || analysis.chains.isWanted()
                || analysis.hosts().hasSnapshots();
    }

    public void countChain(ChainResult.Role role, ChainResult.Invalidation invalidation, boolean reusesIndex) {
        Objects.requireNonNull(sumOf(role)).count(invalidation, reusesIndex);
    }

    public void chain(ChainResult seen, Side owner) {
        ChainResult result = analysis.hosts().withRegistration(connection, seen, owner);
        KeySum sum = sumOf(result.role());
        if (sum == null) {
            sum = new KeySum(result);
            keys = Arrays.copyOf(keys, keys.length + 1);
            keys[keys.length - 1] = sum;
        }
        sum.add(result);
        if (seen.commands() > 1) {
            analysis.context().events().publish(new SharedKey(connection, seen));
        }
        analysis.chains.publish(result);
    }

    /** A command that completed, or that never will in this capture. */
    public void command(Command command, Supplier<CommandResult> whole) {
        boolean isWanted = analysis.commandResults.isWanted();
        CommandResult result = isWanted ? whole.get() : command.figures();
        if (Boolean.TRUE.equals(result.succeeded())) {
            succeeded++;
        } else {
            commands = commands.plus(Totals.Commands.of(result));
        }
        analysis.commands.publish(command);
        analysis.commandResults.publish(result);
        analysis.commandSketches.publish(new CommandResult.Sketch(result, whole));
    }

    public void commandsOutstanding(long time, int count) {
        analysis.openCommands.publish(new Levels.Commands(connection.id, time, count));
    }

    void readsOutstanding(Side reader, long time, int count, int limit) {
        if (!analysis.reads.isWanted()) {
            return;
        }
        analysis.reads.publish(new Levels.Reads(
                connection.id,
                reader,
                connection.end(reader).address,
                new Moment(connection.lastFrame, time),
                count,
                limit));
    }

    public void sinkReused(ReusedSink reuse) {
        analysis.context().events().publish(reuse);
    }

    public void anomaly(Anomaly anomaly) {
        analysis.context().reviews().publish(new Noticed(connection, anomaly));
    }

    void refused(Refused refusal) {
        analysis.context().events().publish(refusal);
    }

    void standing(Standing standing) {
        analysis.context().reviews().publish(standing);
    }

    void closed(Standing last) {
        analysis.lastStandings.publish(last);
        analysis.closings.publish(new Closed(connection, last.result()));
        analysis.connectionResults.publish(last.result());
        keys = NO_KEYS; // Left in an old object, even a dead one, they would outlive the next young collection.
    }

    Totals totals() {
        Map<ChainResult.Role, Totals.Keys> byRole = Map.of();
        for (KeySum sum : keys) {
            byRole = with(byRole, sum.role(), sum.result());
        }
        return new Totals(
                new Sides<>(traffic(Side.ACTIVE), traffic(Side.PASSIVE)),
                byRole,
                commands.plus(new Totals.Commands(succeeded, 0, 0, 0, 0)));
    }

    private Map<OperationKind, Totals.Traffic> traffic(Side sender) {
        Map<OperationKind, Totals.Traffic> byKind = Map.of();
        for (OperationKind kind : KINDS) {
            int slot = slot(sender, kind);
            if (slot < traffic.length && traffic[slot] > 0) {
                byKind = with(byKind, kind, new Totals.Traffic(traffic[slot], traffic[slot + 1]));
            }
        }
        return byKind;
    }

    /** In the order of its keys. Most have one entry, which needs no tree. */
    private static <K extends Comparable<K>, V> Map<K, V> with(Map<K, V> before, K key, V value) {
        if (before.isEmpty()) {
            return Map.of(key, value);
        }
        Map<K, V> more = new TreeMap<>(before);
        more.put(key, value);
        return Collections.unmodifiableMap(more);
    }
}
