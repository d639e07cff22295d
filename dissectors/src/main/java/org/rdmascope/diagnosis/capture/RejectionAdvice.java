package org.rdmascope.diagnosis.capture;

import org.rdmascope.model.Rejection;
import org.rdmascope.model.rule.DcRule;
import org.rdmascope.wire.gen.Codes.CmRejectReason;

/** What to do about a refused set-up, by its stage and reason. */
final class RejectionAdvice {
    private RejectionAdvice() {}

    static String of(Rejection rejection) {
        return switch (rejection.stage()) {
            case CM ->
                switch (rejection.code()) {
                    case CmRejectReason.INVALID_SERVICE_ID_NO_LISTENER ->
                        "Nothing listens on that port. Check that the service runs, and that it listens for RDMA and not only for TCP.";
                    case CmRejectReason.STALE_CONNECTION ->
                        "The peer still holds a connection with that queue pair number, as after a reboot with no disconnect. It drops the old one now, so a new attempt should work.";
                    case CmRejectReason.CONSUMER_REJECT ->
                        "The application refused, or its listener is bound to another address. Read the private data, and the log of the side that refused.";
                    default ->
                        "Compare the parameter that the reason names with the limits of the side that refused, and read its log.";
                };
            case MPA ->
                rejection.code() < 0
                        ? "Read the log of the side that refused. If it only closed TCP, check that the program on that port speaks iWARP and this MPA revision."
                        : "Compare the ORD and IRD of the request and the reply with what each adapter allows.";
            case READY_TO_RECEIVE ->
                "The two stacks share no kind of ready-to-receive message. Change the kinds that one offers, or turn peer-to-peer mode off.";
            case DC -> DcRule.DC_CONNECT_RETRIED.advice();
        };
    }
}
