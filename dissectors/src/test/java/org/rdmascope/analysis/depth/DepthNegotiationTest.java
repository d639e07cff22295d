package org.rdmascope.analysis.depth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.Dialogue.NOTHING;
import static org.rdmascope.testing.IwarpDialogue.*;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.Negotiation.Flaw;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.rule.DepthRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;

/** The ORD/IRD decision tables, on synthetic handshakes. Pairs are IRD then ORD, as on the wire; -1 is not knowable. */
class DepthNegotiationTest {
    private static void assertAgreed(Closed report, int byActive, int byPassive, Negotiation.Outcome outcome) {
        assertThat(report.result().reads().active().limit().agreed())
                .as("active reads")
                .isEqualTo(byActive);
        assertThat(report.result().reads().passive().limit().agreed())
                .as("passive reads")
                .isEqualTo(byPassive);
        assertThat(report.result().negotiation().outcome()).isEqualTo(outcome);
    }

    private static void assertCeilings(Closed report, int byActive, int byPassive) {
        assertThat(List.of(
                        report.result().reads().active().limit().ceiling(),
                        report.result().reads().passive().limit().ceiling()))
                .containsExactly(byActive, byPassive);
    }

    private static RoceDialogue cm(int requestIrd, int requestOrd, int replyIrd, int replyOrd) {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.request(7471, requestIrd, requestOrd, NOTHING);
        roce.reply(replyIrd, replyOrd, NOTHING);
        return roce;
    }

    @ParameterizedTest(name = "REQ {0}/{1}, REP {2}/{3}: {8}")
    @CsvSource({
        "16, 16, 16, 16, 16, 16, 16, 16, AGREED",
        "16, 8, 4, 2, 4, 2, 4, 2, REDUCED",
        "16, 1, 0, 16, 0, 16, 0, 16, ONE_WAY",
        "0, 0, 0, 0, 0, 0, 0, 0, NO_READS",
        "4, 4, 16, 4, 4, 4, 16, 4, MORE_THAN_ASKED",
        "4, 4, 4, 16, 4, 4, 4, 16, REPLY_ORD_TOO_HIGH",
        "255, 255, 255, 255, 255, 255, 255, 255, AGREED"
    })
    void cmHandshake(
            int requestIrd,
            int requestOrd,
            int replyIrd,
            int replyOrd,
            int byActive,
            int byPassive,
            int activeCeiling,
            int passiveCeiling,
            Negotiation.Outcome expected) {
        RoceDialogue roce = cm(requestIrd, requestOrd, replyIrd, replyOrd);
        roce.readyToUse();
        Outcome outcome = roce.trace.analyse();
        assertAgreed(outcome.onlyConnection(), byActive, byPassive, expected);
        assertCeilings(outcome.onlyConnection(), activeCeiling, passiveCeiling);
        assertThat(outcome.rules())
                .isEqualTo(
                        expected == Negotiation.Outcome.REPLY_ORD_TOO_HIGH
                                ? List.of(DepthRule.READ_DEPTH_MISMATCH)
                                : List.of());
    }

    @Test
    void activeSideRejectsAReplyThatAsksTooMuch() {
        RoceDialogue roce = cm(4, 4, 4, 200);
        roce.reject(ACTIVE, 28, NOTHING);
        Outcome outcome = roce.trace.analyse();
        assertAgreed(outcome.onlyConnection(), -1, -1, Negotiation.Outcome.REFUSED_LIKELY_FOR_DEPTH);
        assertThat(outcome.only(SetupRule.CONNECT_REJECTED).summary())
                .contains("likely cause", "reply ORD 200, request IRD 4");
    }

    @Test
    void rejectForResponderResources() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.request(7471, 4, 200, NOTHING);
        roce.reject(PASSIVE, 27, NOTHING);
        assertAgreed(roce.trace.analyse().onlyConnection(), -1, -1, Negotiation.Outcome.REFUSED_FOR_DEPTH);
    }

    @Test
    void partOfTheCmHandshakeGivesPartOfTheAnswer() {
        RoceDialogue roce = cm(16, 8, 4, 2);
        roce.readyToUse();
        for (int i = 0; i < 3; i++) {
            roce.read(ACTIVE, 0x1501, 0, new byte[8]);
        }
        Closed noReply = roce.trace.without(2).analyse().onlyConnection();
        assertAgreed(noReply, -1, -1, Negotiation.Outcome.PARTIAL);
        assertThat(noReply.result().reads().active().limit().ord()).isEqualTo(8);
        assertThat(noReply.result().reads().passive().limit().ird()).isEqualTo(16);

        Closed noRequest = roce.trace.without(1).analyse().onlyConnection();
        assertAgreed(noRequest, -1, -1, Negotiation.Outcome.PARTIAL);
        assertCeilings(noRequest, 4, 2);

        Closed neither = roce.trace.without(1, 2, 3).analyse().onlyConnection();
        assertAgreed(neither, -1, -1, Negotiation.Outcome.UNKNOWN);
        assertThat(neither.result().reads().active().peak()).isEqualTo(1);
        assertThat(neither.result().reads().active().verdict()).isEqualTo(ReadUsage.Verdict.NOT_JUDGED);
    }

    private static IwarpDialogue mpa(int requestIrd, int requestOrd, int replyIrd, int replyOrd) {
        IwarpDialogue iwarp = new IwarpDialogue(new Trace()).openTcp(7471);
        iwarp.startFrame(ACTIVE, CRC | ENHANCED, 2, depths(requestIrd, requestOrd));
        iwarp.startFrame(PASSIVE, CRC | ENHANCED, 2, depths(replyIrd, replyOrd));
        return iwarp;
    }

    @ParameterizedTest(name = "Request {0}/{1}, Reply {2}/{3}: {8}")
    @CsvSource({
        "8, 4, 4, 8, 4, 8, 4, 8, AGREED,",
        "8, 16, 4, 2, 4, 2, 4, 2, REDUCED,",
        "8, 4, 127, 8, 4, 8, 127, 8, MORE_THAN_ASKED,",
        "4, 4, 4, 16, 4, 4, 4, 16, REPLY_ORD_TOO_HIGH, ORD_ABOVE_IRD",
        "0x3fff, 0x3fff, 0x3fff, 0x3fff, -1, -1, -1, -1, LEFT_TO_UPPER_LAYER,",
        "8, 0x3fff, 0x3fff, 8, -1, 8, -1, 8, ONE_DIRECTION_OPEN,",
        // nes after its fix, and irdma.
        "8, 0x3fff, 0x3fff, 0x3fff, -1, -1, -1, 8, BOTH_SWITCHED_OFF,",
        // siw and cxgb4 answering nes before its fix.
        "0x3fff, 0x3fff, 32, 32, -1, -1, 32, 32, OPEN_NOT_ECHOED, OPEN_NOT_ECHOED",
        // nes as the responder: before its fix, then after it with its limits of 64 and 127.
        "8, 4, 0x3fff, 8, -1, 8, -1, 8, OPEN_UNASKED,",
        "128, 128, 64, 127, 64, 127, 64, 127, REDUCED,"
    })
    void mpaHandshake(
            int requestIrd,
            int requestOrd,
            int replyIrd,
            int replyOrd,
            int byActive,
            int byPassive,
            int activeCeiling,
            int passiveCeiling,
            Negotiation.Outcome expected,
            Flaw breach) {
        IwarpDialogue iwarp = mpa(requestIrd, requestOrd, replyIrd, replyOrd);
        iwarp.send(ACTIVE, new byte[8]);
        Outcome outcome = iwarp.trace.analyse();
        assertAgreed(outcome.onlyConnection(), byActive, byPassive, expected);
        assertCeilings(outcome.onlyConnection(), activeCeiling, passiveCeiling);
        assertThat(outcome.onlyConnection().result().negotiation().flaws().keySet())
                .isEqualTo(breach == null ? Set.of() : Set.of(breach));
        assertThat(outcome.rules()).isEqualTo(breach == null ? List.of() : List.of(DepthRule.MPA_VIOLATION));
    }

    @Test
    void nesBeforeItsFixOverrunsThePeersIrd() {
        IwarpDialogue iwarp = mpa(0x3fff, 0x3fff, 2, 2);
        IntStream.range(0, 5).forEach(i -> iwarp.requestRead(ACTIVE, 0x1501, 0, 8));
        IntStream.range(0, 5).forEach(i -> iwarp.answerRead(PASSIVE, new byte[8]));
        assertThat(iwarp.trace.analyse().only(DepthRule.READ_DEPTH_EXCEEDED).summary())
                .contains("5 READs", "at most 2");
    }

    private static IwarpDialogue frames(
            int requestFlags, int requestRevision, byte[] request, int replyFlags, byte[] reply) {
        IwarpDialogue iwarp = new IwarpDialogue(new Trace()).openTcp(7471);
        iwarp.startFrame(ACTIVE, CRC | requestFlags, requestRevision, request);
        iwarp.startFrame(PASSIVE, CRC | replyFlags, requestRevision, reply);
        return iwarp;
    }

    private static Set<Flaw> breaches(IwarpDialogue iwarp) {
        return iwarp.trace
                .analyse()
                .onlyConnection()
                .result()
                .negotiation()
                .flaws()
                .keySet();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aPlainHandshakeCarriesNoDepthsAndItsEmptyFirstReadIsNotCounted(int revision) {
        IwarpDialogue iwarp = frames(0, revision, depths(8, 8), 0, depths(8, 8));
        iwarp.read(ACTIVE, 1, 0, NOTHING);
        Closed report = iwarp.trace.analyse().onlyConnection();
        assertAgreed(report, -1, -1, Negotiation.Outcome.NOT_NEGOTIATED);
        assertThat(report.result().readyToReceive()).isEqualTo(OperationKind.READ);
        assertThat(report.result().reads().active().count()).isZero();
    }

    @Test
    void theReadThatSaysReadyToReceiveNeedsNoDepth() {
        IwarpDialogue iwarp = mpa(PEER_TO_PEER | 8, READ_RTR, PEER_TO_PEER | 1, READ_RTR | 8);
        iwarp.read(ACTIVE, 1, 0, NOTHING);
        Outcome outcome = iwarp.trace.analyse();
        assertAgreed(outcome.onlyConnection(), 0, 8, Negotiation.Outcome.AGREED);
        assertCeilings(outcome.onlyConnection(), 1, 8);
        assertThat(outcome.findings).isEmpty();
        assertThat(outcome.chains).isEmpty();
    }

    @Test
    void initiatorTerminatesForInsufficientIrd() {
        IwarpDialogue iwarp = mpa(4, 4, 4, 16);
        iwarp.terminate(ACTIVE, 0x2006);
        Outcome outcome = iwarp.trace.analyse();
        assertAgreed(outcome.onlyConnection(), -1, -1, Negotiation.Outcome.REFUSED_FOR_DEPTH);
        assertThat(outcome.rules()).containsExactlyInAnyOrder(SetupRule.CONNECT_REJECTED, DepthRule.MPA_VIOLATION);
    }

    @Test
    void responderRejectsAndSaysWhatItNeeds() {
        Outcome outcome = frames(ENHANCED, 2, depths(4, 4), ENHANCED | REJECT, depths(4, 16))
                .trace
                .analyse();
        assertAgreed(outcome.onlyConnection(), -1, -1, Negotiation.Outcome.REFUSED_FOR_DEPTH);
        assertThat(outcome.rules()).containsExactly(SetupRule.CONNECT_REJECTED);
        assertThat(outcome.findings.get(0).summary()).contains("reply ORD 16");
    }

    @Test
    void aPlainRetryIsLinkedToTheEnhancedAttempt() {
        IwarpDialogue enhanced = new IwarpDialogue(new Trace()).openTcp(7471);
        enhanced.startFrame(ACTIVE, ENHANCED, 2, depths(4, 4));
        enhanced.control(PASSIVE, RESET);
        IwarpDialogue plain = new IwarpDialogue(enhanced.trace, 40_001).openTcp(7471);
        plain.startFrame(ACTIVE, 0, 1, NOTHING);
        plain.startFrame(PASSIVE, 0, 1, NOTHING);
        assertThat(plain.trace.analyse().connections)
                .extracting(row -> row.connection().state, row -> row.connection().fallbackFrom)
                .containsExactly(tuple(ConnectionState.REJECTED, 0), tuple(ConnectionState.OPEN, 1));
    }

    @Test
    void noReadyToReceiveKindFits() {
        IwarpDialogue iwarp = mpa(PEER_TO_PEER | 4, READ_RTR | 4, PEER_TO_PEER | 4, WRITE_RTR | 4);
        iwarp.terminate(ACTIVE, 0x2007);
        Outcome outcome = iwarp.trace.analyse();
        assertAgreed(outcome.onlyConnection(), -1, -1, Negotiation.Outcome.REFUSED);
        assertThat(outcome.only(SetupRule.CONNECT_REJECTED).summary()).contains("ready-to-receive stage", "2/0/7");
    }

    @Test
    void eachBreachOfRfc6581IsNamed() {
        assertThat(breaches(frames(ENHANCED, 2, depths(4, 4), 0, NOTHING))).containsExactly(Flaw.ENHANCED_MISMATCH);
        assertThat(breaches(frames(ENHANCED, 1, depths(4, 4), ENHANCED, depths(4, 4))))
                .containsExactly(Flaw.ENHANCED_IN_REVISION_1);
        assertThat(breaches(frames(ENHANCED, 2, new byte[2], ENHANCED, depths(4, 4))))
                .containsExactly(Flaw.DEPTHS_MISSING);
        assertThat(breaches(mpa(PEER_TO_PEER | 4, READ_RTR | 4, 4, 4))).containsExactly(Flaw.PEER_TO_PEER_MISMATCH);
        assertThat(breaches(mpa(4, READ_RTR | 4, 4, 4))).containsExactly(Flaw.RTR_WITHOUT_PEER_TO_PEER);
        assertThat(breaches(mpa(PEER_TO_PEER | 4, READ_RTR | 4, PEER_TO_PEER | 4, 4)))
                .containsExactly(Flaw.NO_RTR_LISTED);
        assertThat(breaches(mpa(PEER_TO_PEER | 4, READ_RTR | 4, PEER_TO_PEER, READ_RTR | 4)))
                .containsExactly(Flaw.READ_RTR_WITHOUT_ROOM);

        IwarpDialogue hasty = mpa(PEER_TO_PEER | 4, WRITE_RTR | 4, PEER_TO_PEER | 4, WRITE_RTR | 4);
        hasty.send(ACTIVE, new byte[8]);
        assertThat(breaches(hasty)).containsExactly(Flaw.WRONG_FIRST_MESSAGE);
    }

    @ParameterizedTest(name = "asked {0}, granted {1}, peak {2}: {3}")
    @CsvSource({
        "4, 4, 3, WITHIN",
        "4, 4, 4, WITHIN",
        "2, 8, 8, WITHIN_GRANT",
        "3, 3, 4, ROUNDED_UP",
        "3, 3, 5, EXCEEDED",
        "4, 4, 5, EXCEEDED",
        "0, 0, 1, EXCEEDED"
    })
    void peakIsJudgedAlikeOnBothTransports(int asked, int granted, int peak, ReadUsage.Verdict verdict) {
        for (Dialogue dialogue : List.of(cm(4, asked, granted, 4), mpa(4, asked, granted, 4))) {
            IntStream.range(0, peak).forEach(i -> dialogue.requestRead(ACTIVE, 0x1501, 0, 3000));
            IntStream.range(0, peak).forEach(i -> dialogue.answerRead(PASSIVE, new byte[3000]));
            ReadUsage usage =
                    dialogue.trace.analyse().onlyConnection().result().reads().active();
            assertThat(usage.peak()).isEqualTo(peak);
            assertThat(usage.verdict()).isEqualTo(verdict);
        }
    }

    @Test
    void timeAtTheLimitRunsFromTheLastSlotTakenToTheFirstFreed() {
        RoceDialogue roce = cm(2, 2, 2, 2);
        roce.requestRead(ACTIVE, 0x1501, 0, 8);
        roce.requestRead(ACTIVE, 0x1501, 0, 8);
        roce.trace.pause(Trace.MILLISECOND);
        roce.answerRead(PASSIVE, new byte[8]);
        roce.answerRead(PASSIVE, new byte[8]);
        ReadUsage usage = roce.trace.analyse().onlyConnection().result().reads().active();
        assertThat(usage.nanosAtLimit()).isEqualTo(1_010_000);
        assertThat(usage.nanosReading()).isEqualTo(1_030_000);
    }
}
