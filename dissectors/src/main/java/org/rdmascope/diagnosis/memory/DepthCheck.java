package org.rdmascope.diagnosis.memory;

import java.util.function.Supplier;
import org.rdmascope.analysis.Standing;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.DepthRule;
import org.rdmascope.transport.event.Connection;

/** The negotiation of ORD and IRD, and each side's use of its depth. */
public final class DepthCheck implements Check {
    /** A responder that cannot take the READs refuses one, or lets the reader run out of retries, within this. */
    private static final long FAILS_WITHIN = 10_000_000_000L;

    private final Ledger ledger;

    public DepthCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Standing.class, this::connection);
    }

    private void connection(Standing report) {
        Connection connection = report.connection();
        long request = connection.active.offer == null
                ? 0
                : connection.active.offer.at().frame();
        long reply = connection.passive.offer == null
                ? 0
                : connection.passive.offer.at().frame();
        Supplier<Observation> handshake =
                () -> Observation.at(connection.start).on(connection).frames(request, reply);
        report.result()
                .negotiation()
                .flaws()
                .forEach((flaw, sender) -> ledger.settle(
                        handshake.get(),
                        // The RFC tells receivers to ignore those bits, so no harm can come of them.
                        new Claim(
                                        DepthRule.MPA_VIOLATION,
                                        flaw == Negotiation.Flaw.RTR_WITHOUT_PEER_TO_PEER
                                                ? Severity.INFO
                                                : Severity.WARNING,
                                        Sentence.of("between {active} and {passive}, {breach}")
                                                .host(connection.active.address)
                                                .service(connection.passive.address, connection.passive.port)
                                                .text(flaw.words())
                                                .and(
                                                        flaw == Negotiation.Flaw.ORD_ABOVE_IRD
                                                                ? depths(report)
                                                                : Sentence.EMPTY))
                                .alsoOnOthers()
                                .breaks(Breach.MPA_START_UP, connection.end(sender).address)
                                .marking(flaw == Negotiation.Flaw.ORD_ABOVE_IRD ? "iwarp_mpa.enhanced.ord" : "")
                                .variant(connection.passive + flaw.name())));
        if (connection.setup == Setup.CM
                && report.result().negotiation().outcome() == Negotiation.Outcome.REPLY_ORD_TOO_HIGH) {
            ReadLimit limit = report.result().negotiation().byReader().passive();
            ledger.settle(
                    handshake.get(),
                    new Claim(
                                    DepthRule.READ_DEPTH_MISMATCH,
                                    Severity.WARNING,
                                    Sentence.of("{passive} replied with ORD {ord} to a request with IRD {ird}")
                                            .service(connection.passive.address, connection.passive.port)
                                            .number(limit.ord())
                                            .number(limit.ird()))
                            .alsoOnOthers()
                            .variant(connection.passive.toString()));
        }
        for (Side reader : Side.values()) {
            usage(
                    connection,
                    reader,
                    report.result().reads().of(reader),
                    report.reading().of(reader),
                    reply);
        }
    }

    private static Sentence depths(Standing report) {
        ReadLimit limit = report.result().negotiation().byReader().passive();
        return Sentence.of(": {seen}, where at most {due} is due")
                .number(limit.ord())
                .number(limit.ird());
    }

    private void usage(Connection connection, Side reader, ReadUsage usage, Standing.Reading reading, long reply) {
        if (usage.count() == 0) {
            return;
        }
        Sentence who = Sentence.of("{reader} ").host(connection.end(reader).address);
        Sentence peak = who.and("had {peak} outstanding, {limit}")
                .count(usage.peak(), "READ")
                .text(usage.limit().inWords());
        String failure = connection.failureTime - reading.span().to() <= FAILS_WITHIN ? connection.failure : null;
        long surplus = usage.verdict() == ReadUsage.Verdict.EXCEEDED ? reading.firstSurplus() : 0;
        Claim claim = switch (usage.verdict()) {
            case EXCEEDED -> {
                Sentence excess = usage.limit().ceiling() == 0
                        ? who.and("sent {reads} though its depth is 0").count(usage.count(), "READ")
                        : surplus == 0
                                ? peak
                                : peak.and("; the first one too many is in frame {first_excess}")
                                        .frame(surplus);
                yield failure != null
                        ? new Claim(
                                DepthRule.READ_DEPTH_EXCEEDED,
                                Severity.ERROR,
                                excess.and("; the connection then failed: {failure}")
                                        .text(failure))
                        : new Claim(
                                DepthRule.READ_DEPTH_EXCEEDED,
                                Severity.WARNING,
                                excess.and("; the responder was not seen to object"));
            }
            case LIMITED_BY_DEPTH ->
                new Claim(
                        DepthRule.READ_DEPTH_LIMITED,
                        Severity.INFO,
                        who.and("was at its depth of {depth} for {percent}% of the {time} that it read")
                                .number(usage.limit().agreed())
                                .number(usage.percentAtLimit())
                                .nanos(usage.nanosReading()));
            case WITHIN_GRANT, ROUNDED_UP ->
                new Claim(
                        DepthRule.READ_DEPTH_ABOVE_AGREED,
                        Severity.INFO,
                        peak.and(": {verdict}").text(usage.verdict().words()));
            case NO_READS, WITHIN, NOT_JUDGED -> null;
        };
        if (claim != null) {
            ledger.settle(
                    Observation.during(reading.span()).on(connection).frames(reply, surplus, usage.peakFrame()),
                    claim.variant(reader.name()));
        }
    }
}
