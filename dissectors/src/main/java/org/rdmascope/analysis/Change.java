package org.rdmascope.analysis;

import org.rdmascope.model.Sentence;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.transport.event.Connection;

/**
 * Something that should stay put took another value.
 *
 * @param span from its last old value, if that is known, to its first new one
 * @param subject tells it from other changes between the same hosts
 * @param words a clause
 */
public record Change(Kind kind, Connection connection, TimeSpan span, long frame, String subject, Sentence words) {
    public enum Kind {
        HEADER,
        /** What a storage target says of itself. */
        TARGET,
        /** Another check has a finding for it. */
        TOLD_ELSEWHERE
    }
}
