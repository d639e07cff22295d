package org.rdmascope.analysis.sessions;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Ending;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Rejection;
import org.rdmascope.model.Side;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.CmRejectReason;

/** An attempt to connect or to log in that failed. {@code answer} says how. */
record Attempt(Kind kind, String answer, Moment at) {

    enum Kind {
        NO_LISTENER,
        REFUSED,
        UNANSWERED
    }

    /** Of a connection that never logged in. Null if the capture merely ended. */
    static @Nullable Attempt of(Connection connection, Side initiator) {
        Rejection rejection = connection.rejection;
        if (rejection != null && rejection.by() != initiator) {
            boolean noListener = rejection.stage() == Rejection.Stage.CM
                    && rejection.code() == CmRejectReason.INVALID_SERVICE_ID_NO_LISTENER;
            return new Attempt(noListener ? Kind.NO_LISTENER : Kind.REFUSED, rejection.reason(), rejection.at());
        }
        if (rejection != null || connection.state == ConnectionState.UNANSWERED) {
            return new Attempt(Kind.UNANSWERED, "its set-up did not finish", connection.start);
        }
        Ending ending = connection.ending;
        if (ending != null) {
            return ending.by() == initiator
                    ? new Attempt(Kind.UNANSWERED, "the initiator hung up before the login was done", ending.at())
                    : new Attempt(Kind.REFUSED, "the target hung up before the login was done", ending.at());
        }
        return connection.failure == null ? null : new Attempt(Kind.UNANSWERED, connection.failure, connection.start);
    }
}
