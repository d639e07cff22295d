package org.rdmascope.model;

import java.io.Serializable;
import java.util.Map;

/** Sums over one connection. */
public record Totals(Sides<Map<OperationKind, Traffic>> operations, Map<ChainResult.Role, Keys> keys, Commands commands)
        implements Serializable {
    public static final Totals NONE = new Totals(new Sides<>(Map.of(), Map.of()), Map.of(), Commands.NONE);

    /** The operations of one kind that one side sent. */
    public record Traffic(long count, long bytes) implements Serializable {}

    /**
     * The key chains of one role.
     *
     * @param reusedIndexes chains whose index had been used with another tag before
     * @param example the first of those that show most of a key's life
     */
    public record Keys(
            long count, long remotelyInvalidated, long locallyInvalidated, long reusedIndexes, ChainResult example)
            implements Serializable {

        /** How much of a key's life it shows. */
        public static int richness(ChainResult chain) {
            boolean hasRead = false;
            for (int i = 0; i < chain.steps().size(); i++) {
                hasRead |= chain.steps().get(i).kind() == Step.Kind.READ;
            }
            return richness(chain.steps().size(), hasRead, chain.previousKey() != null);
        }

        public static int richness(int steps, boolean hasRead, boolean reusesIndex) {
            return 4 * Math.min(steps, 4) + (hasRead ? 2 : 0) + (reusesIndex ? 1 : 0);
        }
    }

    /**
     * Commands by their outcome.
     *
     * @param unread completions whose status the capture cut off
     * @param waiting with no completion because they wait for an event; the others with none are {@code incomplete}
     */
    public record Commands(long succeeded, long failed, long unread, long incomplete, long waiting)
            implements Serializable {
        public static final Commands NONE = new Commands(0, 0, 0, 0, 0);

        public static Commands of(CommandResult command) {
            Boolean succeeded = command.succeeded();
            if (command.status() == null) {
                return command.awaitsEvent() ? new Commands(0, 0, 0, 0, 1) : new Commands(0, 0, 0, 1, 0);
            }
            return succeeded == null
                    ? new Commands(0, 0, 1, 0, 0)
                    : succeeded ? new Commands(1, 0, 0, 0, 0) : new Commands(0, 1, 0, 0, 0);
        }

        public Commands plus(Commands other) {
            return new Commands(
                    succeeded + other.succeeded,
                    failed + other.failed,
                    unread + other.unread,
                    incomplete + other.incomplete,
                    waiting + other.waiting);
        }

        public long count() {
            return succeeded + failed + unread + incomplete + waiting;
        }
    }
}
