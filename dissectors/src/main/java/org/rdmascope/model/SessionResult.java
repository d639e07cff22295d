package org.rdmascope.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One storage session between two addresses, across its queues and reconnects.
 *
 * @param connections the first of {@code connectionCount}, refused attempts included
 * @param reconnects how often it was established again
 * @param outageNanos how long I/O was impossible for a reason other than an orderly logout
 * @param events in order; of a very long time line, the start and the end
 */
public record SessionResult(
        String protocol,
        Address initiator,
        Address target,
        @Nullable String initiatorName,
        @Nullable String targetName,
        State state,
        List<Integer> connections,
        long connectionCount,
        long reconnects,
        long failedAttempts,
        long outageNanos,
        long commands,
        Moment first,
        List<SessionEvent> events,
        long eventsLeftOut)
        implements Serializable {

    /** At the end of the capture. */
    public enum State {
        UP,
        CLOSED,
        /** It ended when it should not have, and was not established again. */
        LOST,
        NEVER_ESTABLISHED
    }

    /** Whether more happened than a login, notices and an orderly end. */
    public boolean isEventful() {
        return reconnects + failedAttempts + outageNanos > 0
                || state == State.LOST
                || events.stream().anyMatch(event -> switch (event.kind()) {
                    case FIRST_SEEN, LOGIN, LOGOUT, NOTICE -> false;
                    default -> event.reason() != SessionEvent.Reason.ORDERLY;
                });
    }
}
