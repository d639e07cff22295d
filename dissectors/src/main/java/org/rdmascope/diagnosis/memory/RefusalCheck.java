package org.rdmascope.diagnosis.memory;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Refused;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Explanation;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Bus;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;

/** Fatal NAKs and Terminates other than access errors, with what is peculiar about the request that drew them. */
public final class RefusalCheck implements Check {
    public static final List<Explanation<Refused>> READINGS =
            List.of(RefusalCheck::misaligned, RefusalCheck::firstOfItsSize);

    private final Ledger ledger;

    public RefusalCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Refused.class, this::refused);
    }

    private void refused(Refused event) {
        if (event.refusal().kind() != Refusal.Kind.ACCESS) {
            ledger.settle(
                    Refusals.observed(event.refusal()),
                    Explanation.best(
                            READINGS,
                            event,
                            () -> claim(
                                    event,
                                    Sentence.EMPTY,
                                    advice(event.refusal(), event.refusal().request()))));
        }
    }

    private static Claim claim(Refused event, Sentence peculiar, String advice) {
        return Refusals.claim(DeliveryRule.REQUEST_REFUSED, event, peculiar).advice(advice);
    }

    private static Explanation.@Nullable Fit misaligned(Refused event) {
        Operation request = event.refusal().request();
        return request != null && request.kind.isAtomic() && request.address % Long.BYTES != 0
                ? Explanation.Fit.proven(claim(
                        event,
                        Sentence.of("; its address is not aligned to a multiple of 8"),
                        "Align the atomic's remote address to 8 bytes."))
                : null;
    }

    private static Explanation.@Nullable Fit firstOfItsSize(Refused event) {
        Operation request = event.refusal().request();
        Refusal.Segment segment = event.refusal().segment();
        if (request == null
                || segment == null
                || event.refusal().kind() != Refusal.Kind.INVALID_REQUEST
                || !segment.isFirst()
                || segment.size() <= segment.largestBefore()) {
            return null;
        }
        boolean isSend = request.kind == OperationKind.SEND;
        return Explanation.Fit.specific(claim(
                event,
                Sentence.of(
                                "; it is the first packet of {size}, and the largest accepted before had {largest}, so the ends may differ in their path MTU"
                                        + (isSend ? ", or the receive buffer is too small" : ""))
                        .count(segment.size(), "byte")
                        .number(segment.largestBefore()),
                "Compare the path_mtu of the two queue pairs"
                        + (isSend
                                ? ", and the length of the posted receives."
                                : ", and check that the responder's allows remote WRITEs.")));
    }

    private static String advice(Refusal refusal, @Nullable Operation request) {
        if (refusal.kind() == Refusal.Kind.NO_RECEIVE_BUFFER) {
            return "iWARP has no RNR retry, so a receive must be posted before the peer sends. Post receives earlier, or use credits.";
        }
        if (refusal.kind() == Refusal.Kind.REMOTE_OPERATION) {
            return "The responder failed by itself, as with a receive that has a wrong local key or is too short. Its completion queue has the error.";
        }
        if (request == null) {
            return "Read the log of the side that refused, which has its own error.";
        }
        return switch (request.kind) {
            case SEND ->
                "Check that the responder posted a receive of at least that size. Its completion queue has its own error.";
            case WRITE ->
                "Check that the responder's queue pair allows remote WRITEs, and that both ends use the same path MTU.";
            default ->
                "Compare the READs in flight with the max_dest_rd_atomic (IRD) that the responder really set, and check that its queue pair allows this operation.";
        };
    }
}
