package org.rdmascope.diagnosis.connection;

import java.util.function.Supplier;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.DepthRule;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;

/** The negotiation of ORD and IRD, and each side's use of its depth. */
public final class DepthCheck implements Check {
    private final Findings findings;

    public DepthCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Closed.class, this::connection);
    }

    private void connection(Closed report) {
        Connection connection = report.connection();
        long request = connection.active.offer == null
                ? 0
                : connection.active.offer.at().frame();
        long reply = connection.passive.offer == null
                ? 0
                : connection.passive.offer.at().frame();
        for (Negotiation.Breach breach : report.result().negotiation().breaches()) {
            // The RFC tells receivers to ignore those bits, so no harm can come of them.
            Severity severity =
                    breach == Negotiation.Breach.RTR_WITHOUT_PEER_TO_PEER ? Severity.INFO : Severity.WARNING;
            findings.raise(new Claim(
                            DepthRule.MPA_VIOLATION,
                            severity,
                            () -> "between " + connection.active.address + " and " + connection.passive + ", "
                                    + breach.words())
                    .on(connection)
                    .alsoOnOthers()
                    .variant(connection.passive + breach.name())
                    .frames(request, reply));
        }
        if (connection.setup == Setup.CM
                && report.result().negotiation().outcome() == Negotiation.Outcome.REPLY_ORD_TOO_HIGH) {
            ReadLimit limit = report.result().negotiation().byReader().passive();
            findings.raise(new Claim(
                            DepthRule.READ_DEPTH_MISMATCH,
                            Severity.WARNING,
                            () -> connection.passive + " replied with ORD " + limit.ord() + " to a request with IRD "
                                    + limit.ird())
                    .on(connection)
                    .alsoOnOthers()
                    .variant(connection.passive.toString())
                    .frames(request, reply));
        }
        for (Side reader : Side.values()) {
            usage(connection, reader, report.result().reads().of(reader), reply);
        }
    }

    private void usage(Connection connection, Side reader, ReadUsage usage, long reply) {
        Supplier<String> peak = () -> Phrases.host(connection, reader) + " had " + Words.count(usage.peak(), "READ")
                + " outstanding, " + usage.limit().inWords();
        Claim claim = switch (usage.verdict()) {
            case EXCEEDED -> {
                String failure = connection.failure;
                Supplier<String> excess = usage.limit().ceiling() == 0
                        ? () -> Phrases.host(connection, reader) + " sent " + Words.count(usage.count(), "READ")
                                + " though its depth is 0"
                        : peak;
                yield new Claim(
                        DepthRule.READ_DEPTH_EXCEEDED,
                        failure != null ? Severity.ERROR : Severity.WARNING,
                        () -> excess.get()
                                + (failure != null
                                        ? "; the connection then failed: " + failure
                                        : "; the responder was not seen to object"));
            }
            case LIMITED_BY_DEPTH ->
                new Claim(
                        DepthRule.READ_DEPTH_LIMITED,
                        Severity.INFO,
                        () -> Phrases.host(connection, reader) + " was at its depth of "
                                + usage.limit().agreed() + " for " + usage.percentAtLimit() + "% of the "
                                + Words.duration(usage.nanosReading()) + " that it read");
            case WITHIN_GRANT, ROUNDED_UP ->
                new Claim(
                        DepthRule.READ_DEPTH_ABOVE_AGREED,
                        Severity.INFO,
                        () -> peak.get() + ": " + usage.verdict().words());
            case NO_READS, WITHIN, NOT_JUDGED -> null;
        };
        if (claim != null) {
            findings.raise(claim.on(connection).variant(reader.name()).frames(reply, usage.peakFrame()));
        }
    }
}
