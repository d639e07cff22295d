package org.rdmascope.protocol.spi;

import java.util.List;
import org.rdmascope.model.Side;

/**
 * Something out of order in an upper protocol. The rules decide what it is worth.
 *
 * @param by the side that did it, or that suffered a stall
 * @param detail what happened, as part of a sentence
 * @param nanos the time that it cost, or 0
 */
public record Anomaly(Kind kind, Side by, List<Long> frames, String detail, long nanos) {
    public enum Kind {
        LOGIN_FAILED,
        WRONG_KEY_INVALIDATED,
        INVALIDATION_NOT_AGREED,
        UNMATCHED_COMPLETION,
        CREDIT_STALL,
        /** All the short waits for credits together. */
        AT_CREDIT_LIMIT
    }

    public static Anomaly at(Kind kind, Side by, long frame, String detail) {
        return new Anomaly(kind, by, List.of(frame), detail, 0);
    }
}
