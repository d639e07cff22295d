package org.rdmascope.model.rule;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;

/** What a rule needs the capture to hold of a connection. Where several are lacking, the first is named. */
public enum Need {
    SETUP,
    DC_CONNECT,
    DEPTH_LIMIT,
    PROTOCOL,
    ANSWERS,
    DEPTH_COUNT,
    UNBROKEN;

    /** Why the need is not met; null if it is. */
    public @Nullable String lackedBy(ConnectionResult connection) {
        ReadUsage active = connection.reads().active();
        ReadUsage passive = connection.reads().passive();
        boolean inferred = connection.setup() == Setup.INFERRED;
        return switch (this) {
            case SETUP ->
                !inferred
                        ? null
                        : connection.service() == Service.UD ? "datagrams have no set-up" : "no set-up in the capture";
            case DC_CONNECT -> inferred ? "no connect in the capture" : null;
            case DEPTH_LIMIT ->
                active.limit().ceiling() == ReadLimit.UNKNOWN && passive.limit().ceiling() == ReadLimit.UNKNOWN
                        ? connection.negotiation().outcome().words()
                        : null;
            case PROTOCOL ->
                connection.protocolName() == null
                        ? "the protocol that passes the keys is not known, so a misuse shows only if it is refused"
                        : null;
            case ANSWERS ->
                !connection.service().isReliable()
                        ? "the service has no acknowledgments"
                        : connection.bothDirectionsSeen() ? null : "one direction only";
            case DEPTH_COUNT ->
                active.verdict() == ReadUsage.Verdict.NOT_JUDGED || passive.verdict() == ReadUsage.Verdict.NOT_JUDGED
                        ? "a limit is unknown, or the capture has gaps"
                        : null;
            case UNBROKEN -> connection.unbroken() ? null : "gaps or disorder in the capture";
        };
    }
}
