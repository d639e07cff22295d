package org.rdmascope.diagnosis.delivery;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.rdmascope.analysis.Irregular;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.diagnosis.Settlement;
import org.rdmascope.diagnosis.contrast.Trial;
import org.rdmascope.model.Bus;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.PsnReused;
import org.rdmascope.transport.event.Unanswered;

/** Requests whose answer is short or overdue, and PSNs that are used twice. */
public final class AnswerCheck implements Check {
    /** Longer than any ACK time-out in use, and than a peer takes to serve a READ. */
    private static final long OVERDUE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Ledger ledger;

    public AnswerCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Irregular.class, event -> operation(event.operation()))
                .on(Unanswered.class, open -> unanswered(open.request(), open.now()))
                .on(PsnReused.class, this::reused);
    }

    private void operation(Operation operation) {
        if (operation.answeredShort) {
            ledger.settle(
                    Observation.during(operation.firstTime, operation.lastTime)
                            .on(operation.connection)
                            .frames(operation.firstFrame, operation.responseFrame),
                    new Claim(
                                    DeliveryRule.SHORT_READ_RESPONSE,
                                    Severity.INFO,
                                    Sentence.of("{responder} answered {} with only {received}")
                                            .host(operation.connection.end(operation.from.peer()).address)
                                            .clause(Phrases.request(operation))
                                            .count(operation.bytesSeen, "byte"))
                            .variant(operation.from.name()));
        } else if (operation.status != Status.OK
                && operation.status != Status.FAILED
                && operation.kind.needsResponse()) {
            unanswered(operation, ledger.now());
        }
    }

    /** One that was sent again is a stall, and one on a failed connection shares its fate. */
    private void unanswered(Operation request, long now) {
        Connection connection = request.connection;
        Endpoint responder = connection.end(request.from.peer());
        long waited = (connection.ending == null ? now : connection.ending.at().time()) - request.lastTime;
        // Only a peer that is heard afterwards shows that the capture would have held its answer.
        if (waited < OVERDUE_NANOS
                || responder.lastTime <= request.lastTime
                || request.resentPackets > 0
                || request.length == 0
                || connection.failure != null
                || !connection.service.isReliable()) {
            return;
        }
        Claim claim = new Claim(
                        DeliveryRule.UNEXPLAINED,
                        Severity.WARNING,
                        Sentence.of("{responder} left {} unanswered for {wait}, and it was never sent again")
                                .host(responder.address)
                                .clause(Phrases.request(request))
                                .nanos(waited))
                .of(Trial.of(request))
                .variant("overdue" + request.from)
                .advice(
                        "The request arrived or would have been repeated, so look at the responder: its log, and whether its RDMA stack still runs.");
        ledger.settle(
                Observation.during(request.firstTime, request.lastTime + waited)
                        .on(connection)
                        .frames(request.firstFrame),
                responder.holes().anySince(request.firstFrame)
                        ? new Settlement.Benign("READs whose answer lies in a gap of the capture")
                        : connection.mayLack(request.from.peer(), request.firstFrame)
                                ? claim.unless("the capture may lack its answer")
                                : claim);
    }

    private void reused(PsnReused event) {
        Operation later = event.later();
        ledger.settle(
                Observation.during(event.earlier().firstTime, later.firstTime)
                        .on(later.connection)
                        .frames(event.earlier().firstFrame, later.firstFrame),
                new Claim(
                                DeliveryRule.PSN_REUSED,
                                Severity.ERROR,
                                Sentence.of(
                                                "{sender} gave PSN {seen} to a new {operation} (frame {frame}), though {} had taken {span} from {first_psn}")
                                        .host(later.connection.end(later.from).address)
                                        .number(later.sequence)
                                        .text(later.kind.word().toUpperCase(Locale.ROOT))
                                        .frame(later.firstFrame)
                                        .clause(Phrases.request(event.earlier()))
                                        .count(event.span(), "PSN")
                                        .number(event.earlier().sequence)
                                        .and(", so {due} or a later one was due")
                                        .number((event.earlier().sequence + event.span()) & 0xff_ffff))
                        .breaks(
                                event.earlier().kind == OperationKind.READ
                                        ? Breach.READ_PSN_OVERLAP
                                        : Breach.RESEND_DIFFERS,
                                later.connection.end(later.from).address));
    }
}
