package org.rdmascope.analysis;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.HostPair;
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
public record Change(
        Kind kind,
        HostPair hosts,
        @Nullable Connection connection,
        TimeSpan span,
        long frame,
        String subject,
        Sentence words) {
    public Change(Kind kind, Connection connection, TimeSpan span, long frame, String subject, Sentence words) {
        this(kind, connection.hosts(), connection, span, frame, subject, words);
    }

    public enum Kind {
        /** Other traffic began. It matters only beside a fault. */
        LOAD,
        HEADER,
        /** What a storage target says of itself. */
        TARGET,
        /** Another check has a finding for it. */
        TOLD_ELSEWHERE
    }
}
