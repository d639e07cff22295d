package org.rdmascope.analysis;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.analysis.keys.Step;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Operation;

/** Sums over one connection, gathered as its rows pass by on their way to the next observer. */
public final class Totals {
    /** The operations of one kind that one side sent. */
    public static final class Traffic {
        public long count;
        public long bytes;
    }

    /** The key chains of one role. */
    public static final class Keys {
        public long count;
        public long remotelyInvalidated;
        public long locallyInvalidated;

        /** Chains whose index had been used with another tag before. */
        public long reusedIndexes;

        /** The first of those that show most of a key's life. */
        public @Nullable Chain example;
    }

    private final EnumMap<OperationKind, Traffic> byActive = new EnumMap<>(OperationKind.class);
    private final EnumMap<OperationKind, Traffic> byPassive = new EnumMap<>(OperationKind.class);
    private final Map<Chain.Role, Keys> keys = new EnumMap<>(Chain.Role.class);
    private long commands;
    private long failedCommands;
    private long incompleteCommands;
    private long waitingCommands;
    private long unreadStatuses;

    void add(Operation operation) {
        EnumMap<OperationKind, Traffic> byKind = operation.from == Side.ACTIVE ? byActive : byPassive;
        Traffic traffic = byKind.get(operation.kind);
        if (traffic == null) {
            traffic = new Traffic();
            byKind.put(operation.kind, traffic);
        }
        traffic.count++;
        traffic.bytes += Math.max(0, operation.length);
    }

    void add(Chain chain) {
        Keys sums = keys.computeIfAbsent(chain.role, unused -> new Keys());
        sums.count++;
        sums.remotelyInvalidated += chain.invalidation == Chain.Invalidation.REMOTE ? 1 : 0;
        sums.locallyInvalidated += chain.invalidation == Chain.Invalidation.LOCAL ? 1 : 0;
        sums.reusedIndexes += chain.previousKey != Operation.NONE ? 1 : 0;
        if (sums.example == null || richness(chain) > richness(sums.example)) {
            sums.example = chain;
        }
    }

    private static int richness(Chain chain) {
        int reads = 0;
        for (Step step : chain.steps) {
            reads |= step.kind == Step.Kind.READ ? 1 : 0;
        }
        return 4 * Math.min(chain.steps.size(), 4) + 2 * reads + (chain.previousKey != Operation.NONE ? 1 : 0);
    }

    void add(Command command) {
        commands++;
        incompleteCommands += command.status == null ? 1 : 0;
        waitingCommands += command.status == null && command.mayStayOpen ? 1 : 0;
        unreadStatuses += Command.STATUS_NOT_CAPTURED.equals(command.status) ? 1 : 0;
        failedCommands += command.status != null && !command.succeeded ? 1 : 0;
    }

    public Map<OperationKind, Traffic> operations(Side sender) {
        return sender == Side.ACTIVE ? byActive : byPassive;
    }

    public Map<Chain.Role, Keys> keys() {
        return keys;
    }

    public long commands() {
        return commands;
    }

    public long failedCommands() {
        return failedCommands;
    }

    /** Those of the incomplete commands that wait for an event. */
    public long waitingCommands() {
        return waitingCommands;
    }

    /** Completions whose status the capture cut off. */
    public long unreadStatuses() {
        return unreadStatuses;
    }

    public long incompleteCommands() {
        return incompleteCommands;
    }
}
