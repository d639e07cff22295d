package org.rdmascope.diagnosis.path;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Findings;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Cost;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.PathRule;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Stall;
import org.rdmascope.wire.gen.Names;

/** Gives each stall the explanation that is left. Loss is one of them, and needs evidence of its own. */
public final class StallCheck implements Check {
    private static final int RETRY_FOREVER = 7;

    private final Findings findings;
    private final Neighbours neighbours;
    private final IcmpCheck icmp;

    public StallCheck(Findings findings, Neighbours neighbours, IcmpCheck icmp) {
        this.findings = findings;
        this.neighbours = neighbours;
        this.icmp = icmp;
    }

    @Override
    public void watch(Bus events) {
        events.on(Stall.class, this::stall);
    }

    private void stall(Stall stall) {
        if (stall.trigger() == Stall.Trigger.DC_RECONNECT) {
            return;
        }
        if (stall.trigger() == Stall.Trigger.RECEIVER_NOT_READY && !stall.isSilence()) {
            raise(notReady(stall).cost(stall.cost()), stall);
        } else if (stall.outcome() == Stall.Outcome.FAILED) {
            blocked(stall);
        } else {
            raise(new Resends(stall, icmp.saidTooBig(stall)).claim().cost(stall.cost()), stall);
        }
    }

    private void raise(Claim claim, Stall stall) {
        long end =
                Math.max(stall.tries().lastTime(), stall.began() + stall.cost().nanos());
        findings.raise(claim.during(stall.began(), end).on(stall.connection()).frames(stall.frames()));
    }

    private void blocked(Stall stall) {
        Blockage blockage = new Blockage(stall, neighbours);
        List<Explanation> left = icmp.explains(stall) ? List.of() : blockage.explanations();
        String error = stall.connection().transport.errorOnSilence();
        Explanation only = left.size() == 1 ? left.get(0) : null;
        if (only != null) {
            Claim cause = new Claim(only.rule(), Severity.ERROR, only.words())
                    .variant(only.words().words())
                    .alsoOnOthers()
                    .seenAs(error);
            cause.cost(stall.isSilence() ? Cost.NONE : stall.cost());
            raise(only.strength() == Explanation.Strength.PROVEN ? cause : cause.likely(), stall);
            if (!stall.isSilence()) {
                return;
            }
        }
        Sentence words = tries(stall);
        long others = blockage.othersAnswered();
        if (others > 0 && left.isEmpty()) {
            words = words.and(", though it went on answering on {others}").count(others, "other connection");
        }
        for (int i = 0; only == null && i < left.size(); i++) {
            words = words.and(i == 0 ? "; either " : "; or ").and(left.get(i).words());
        }
        Claim symptom = new Claim(
                        stall.isSilence() ? PathRule.NO_RESPONSE : PathRule.NEVER_DELIVERED, Severity.ERROR, words)
                .variant(stall.sender().name())
                .cost(stall.cost())
                .seenAs(error);
        if (only != null) {
            symptom.causedBy(only.rule());
        } else if (!left.isEmpty()) {
            symptom.advice(left.stream().map(Explanation::test).collect(Collectors.joining(" ")));
        } else if (stall.isSilence()) {
            symptom.advice(silenceAdvice(stall, others > 0));
        }
        raise(symptom, stall);
    }

    private static Sentence tries(Stall stall) {
        Transport transport = stall.connection().transport;
        if (stall.tries().rounds() == 0) {
            return Sentence.of("{receiver} kept asking {sender} for {missing}, which never came")
                    .host(stall.to().address)
                    .host(stall.from().address)
                    .count(stall.answers().missingBytes(), "byte");
        }
        return Sentence.of("{sender} sent the same " + (transport.isByteStream() ? "TCP segment" : "request")
                        + " again {resends} in {duration}, and {receiver} "
                        + (stall.isSilence()
                                ? "never answered it"
                                : stall.tries().ignored() > 0 ? "answered in vain" : "never got it"))
                .host(stall.from().address)
                .count(
                        stall.isSilence()
                                ? stall.tries().silent()
                                : stall.tries().rounds(),
                        "time")
                .nanos(stall.cost().nanos())
                .host(stall.to().address);
    }

    private static String silenceAdvice(Stall stall, boolean othersWork) {
        if (stall.connection().transport.isByteStream()) {
            return othersWork
                    ? "The host is up. Look for a firewall or NAT that lost this connection's state, or for a dead link among several equal paths."
                    : "A live host would acknowledge or reset. Check whether the peer and its link are up, and whether a firewall on the way has dropped the connection's state. A capture at the peer tells which.";
        }
        if (othersWork) {
            return "The host is up. Check whether this queue pair still exists at the peer and is not in error; if it is well, one of several equal paths is dead.";
        }
        return stall.fromStart() && stall.connection().setup == Setup.INFERRED
                ? "Nothing was ever answered, so compare what the two ends were told: GID index and RoCE version, QP number, P_Key and MTU. Check that the peer's QP is ready to receive, and that UDP port 4791 is not filtered. A capture at the peer shows whether the packets arrive."
                : PathRule.NO_RESPONSE.advice();
    }

    private static Claim notReady(Stall stall) {
        int allowed = rnrRetries(stall.to().offer);
        int naks = stall.answers().naks();
        boolean exhausted = !stall.recovered()
                && (allowed < 0 ? stall.connection().ending != null : allowed != RETRY_FOREVER && naks > allowed);
        int timer = stall.answers().rnrTimer();
        OperationKind paging = stall.answers().pagingFor();
        Sentence cause = paging == null
                ? Sentence.of("{receiver} had no receive posted").host(stall.to().address)
                : Sentence.of(
                                "{receiver} most likely had a page fault, since the {operation} that it held back takes no receive")
                        .host(stall.to().address)
                        .text(paging.name());
        Sentence words = cause.and(", and made {sender} wait {timer} (timer code {code}) with each RNR NAK")
                .host(stall.from().address)
                .text(Names.RNR_TIMER.of(timer))
                .number(timer)
                .and(
                        exhausted
                                ? paging == null ? "; the Send never got through" : "; it never got through"
                                : stall.recovered()
                                        ? ""
                                        : "; it had not got through when the capture or the connection ended");
        Claim claim = new Claim(
                        paging == null ? PathRule.RECEIVER_NOT_READY : PathRule.PAGE_FAULT,
                        exhausted ? Severity.ERROR : Severity.WARNING,
                        words)
                .variant(stall.sender().name())
                .times(naks)
                .seenAs(exhausted ? "IBV_WC_RNR_RETRY_EXC_ERR" : null);
        return paging == null ? claim : claim.likely();
    }

    /** Each side tells its peer how often to retry. -1 if unknown. */
    private static int rnrRetries(@Nullable Offer receivers) {
        SetupMessage.Terms terms = receivers == null ? null : receivers.terms();
        return terms instanceof SetupMessage.CmRequest request
                ? request.rnrRetries()
                : terms instanceof SetupMessage.CmReply reply ? reply.rnrRetries() : -1;
    }
}
