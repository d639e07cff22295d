package org.rdmascope.diagnosis.connection;

import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.diagnosis.Phrases;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Ending;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.wire.gen.Names;

/** Loss, RNR and silence, each with the time and the packets that it cost. */
public final class StallCheck implements Check {
    private static final int RETRY_FOREVER = 7;

    private final Findings findings;

    public StallCheck(Findings findings) {
        this.findings = findings;
    }

    @Override
    public void watch(Bus events) {
        events.on(Stall.class, this::stall).on(Closed.class, this::connection);
    }

    private void stall(Stall stall) {
        if (stall.cause() == Stall.Cause.DC_RECONNECT) {
            return;
        }
        Claim claim = stall.isSilence()
                ? silence(stall)
                : switch (stall.cause()) {
                    case RECEIVER_NOT_READY -> notReady(stall);
                    case NEEDLESS -> needless(stall);
                    default -> loss(stall);
                };
        findings.raise(claim.on(stall.connection())
                .variant(stall.sender().name() + stall.cause())
                .frames(stall.frames())
                .cost(new Cost(stall.nanos(), stall.packets(), stall.bytes())));
    }

    private static String sender(Stall stall) {
        return Phrases.host(stall.connection(), stall.sender());
    }

    private static String receiver(Stall stall) {
        return Phrases.host(stall.connection(), stall.sender().peer());
    }

    private static Claim silence(Stall stall) {
        boolean tcp = stall.connection().transport.isByteStream();
        return new Claim(
                        PathRule.NO_RESPONSE,
                        Severity.ERROR,
                        () -> sender(stall) + " sent the same " + (tcp ? "TCP segment" : "request") + " again "
                                + stall.silentRounds() + " times in " + Words.duration(stall.nanos()) + ", and "
                                + receiver(stall) + " never answered it")
                .seenAs(
                        tcp
                                ? "work that does not complete until the connection ends, then IBV_WC_WR_FLUSH_ERR"
                                : "IBV_WC_RETRY_EXC_ERR once its retries ran out");
    }

    private static Claim notReady(Stall stall) {
        int allowed = rnrRetries(stall.connection().end(stall.sender().peer()).offer);
        boolean exhausted = !stall.recovered()
                && (allowed < 0
                        ? stall.connection().ending != null
                        : allowed != RETRY_FOREVER && stall.naks() > allowed);
        String outcome = exhausted
                ? "; the Send never got through"
                : stall.recovered() ? "" : "; it had not got through when the capture or the connection ended";
        return new Claim(
                        PathRule.RECEIVER_NOT_READY,
                        exhausted ? Severity.ERROR : Severity.WARNING,
                        () -> receiver(stall) + " had no receive posted, and made " + sender(stall) + " wait "
                                + Names.RNR_TIMER.of(stall.rnrTimer()) + " (timer code " + stall.rnrTimer()
                                + ") with each RNR NAK" + outcome)
                .times(stall.naks())
                .seenAs(exhausted ? "IBV_WC_RNR_RETRY_EXC_ERR" : null);
    }

    /** Each side tells its peer how often to retry. -1 if unknown. */
    private static int rnrRetries(@Nullable Offer receivers) {
        SetupMessage.Terms terms = receivers == null ? null : receivers.terms();
        return terms instanceof SetupMessage.CmRequest request
                ? request.rnrRetries()
                : terms instanceof SetupMessage.CmReply reply ? reply.rnrRetries() : -1;
    }

    private static Claim needless(Stall stall) {
        return new Claim(
                PathRule.NEEDLESS_RETRANSMISSION,
                Severity.INFO,
                () -> sender(stall) + " sent TCP segments again that " + receiver(stall) + " had already received");
    }

    private static Claim loss(Stall stall) {
        return new Claim(PathRule.PACKET_LOSS, Severity.WARNING, () -> switch (stall.cause()) {
            case SEQUENCE_NAK ->
                receiver(stall) + " missed packets from " + sender(stall) + " and asked for them with sequence NAKs";
            case RESPONSE_LOST ->
                sender(stall) + " missed READ or atomic responses from " + receiver(stall)
                        + " and asked for them again";
            case DUPLICATE_ACKS ->
                sender(stall) + " retransmitted TCP segments after duplicate ACKs from " + receiver(stall);
            default ->
                sender(stall) + " sent "
                        + (stall.connection().transport.isByteStream() ? "TCP segments" : "packets") + " to "
                        + receiver(stall) + " again after a time-out"
                        + (stall.connection().isUnbroken()
                                ? ""
                                : ", or after a request for them that the capture lacks")
                        + (stall.recovered() ? "" : "; no answer had come when the capture or the connection ended");
        });
    }

    private void connection(Closed report) {
        Connection connection = report.connection();
        Ending ending = connection.ending;
        if (ending != null && ending.abortedWork()) {
            ReadUsage reads = report.result().reads().of(ending.by().peer());
            String depth = reads.count() == 0
                    ? ""
                    : "; its peer had up to " + Words.count(reads.peak(), "READ") + " in flight, "
                            + reads.limit().inWords();
            findings.raise(new Claim(
                            PathRule.CONNECTION_RESET,
                            Severity.WARNING,
                            () -> Phrases.host(connection, ending.by())
                                    + " reset the connection with operations unanswered and no Terminate" + depth)
                    .on(connection)
                    .frames(ending.at().frame())
                    .seenAs("IBV_WC_WR_FLUSH_ERR")
                    .ifChecked(Need.UNBROKEN));
        }
    }
}
