package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.Coverage;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.model.rule.ConformanceRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.model.rule.TapRule;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Each rule on its fault, on a healthy twin, and on the twin with frames removed. */
class RulesTest {
    static Stream<Scenario> scenarios() {
        return Stream.of(
                        SetupScenarios.all(),
                        KeyScenarios.all(),
                        PathScenarios.all(),
                        CauseScenarios.all(),
                        FallbackTest.scenarios(),
                        DatagramTest.scenarios(),
                        CopiesTest.scenarios())
                .flatMap(stream -> stream);
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theFaultIsFound(Scenario scenario) {
        Finding finding = scenario.traffic().apply(true).analyse().only(scenario.rule());
        assertThat(finding.summary()).contains(scenario.words());
        assertThat(finding.severity()).isEqualTo(scenario.severity());
        assertThat(finding.frames().isEmpty()).isEqualTo(scenario.rule() == CaptureRule.NO_RDMA);
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theHealthyTwinIsQuiet(Scenario scenario) {
        Outcome outcome = scenario.traffic().apply(false).analyse();
        assertThat(outcome.rules()).doesNotContain(scenario.rule());
        assertThat(outcome.alarms()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void framesMissingFromTheTwinBlameNobody(Scenario scenario) {
        Trace twin = scenario.traffic().apply(false);

        for (long one = 1; one <= twin.last(); one++) {
            assertThat(twin.without(one).analyse().alarms())
                    .as("without frame %d", one)
                    .isEmpty();
            for (long other = one + 1; other <= twin.last(); other++) {
                assertThat(twin.without(one, other).analyse().alarms())
                        .as("without frames %d and %d", one, other)
                        .noneMatch(finding -> finding.severity() == Severity.ERROR);
            }
        }
    }

    @Test
    void everyRuleHasAScenario() {
        // Commands, changes, conformance, the fabric, hosts, taps and damaged files have tests of their own.
        // The last two are about rdmascope itself.
        Stream<Rule> expected = Rules.all().stream()
                .filter(rule -> rule.area() != Area.COMMANDS
                        && !(rule instanceof FabricRule)
                        && !(rule instanceof ChangeRule)
                        && !(rule instanceof ConformanceRule)
                        && rule != KeyRule.READ_SINK_REUSED
                        && !(rule instanceof HostRule)
                        && !(rule instanceof TapRule)
                        && rule != CaptureRule.CAPTURE_SAMPLED
                        && rule != CaptureRule.CAPTURE_DAMAGED
                        && rule != CaptureRule.ANALYSIS_LIMIT
                        && rule != CaptureRule.INTERNAL_ERROR);
        assertThat(scenarios().map(Scenario::rule)).containsAll(expected.toList());
    }

    @Test
    void equalAttemptsAreOneFinding() {
        Trace trace = new Trace();
        for (int attempt = 0; attempt < 50; attempt++) {
            RoceDialogue roce = new RoceDialogue(trace, 1, 2, 0x100 + attempt, 0);
            roce.request(7471, 4, 4, Dialogue.NOTHING);
            roce.reject(PASSIVE, 8, Dialogue.NOTHING);
        }
        Outcome outcome = trace.analyse();
        assertThat(outcome.connections).hasSize(50);
        assertThat(outcome.only(SetupRule.CONNECT_REJECTED).count()).isEqualTo(50);
        assertThat(outcome.only(SetupRule.CONNECT_REJECTED).frames())
                .startsWith(1L, 2L)
                .endsWith(100L)
                .hasSizeLessThan(20);
    }

    /** The errors are those that the programs logged when the samples were recorded. */
    @ParameterizedTest
    @CsvSource({
        "rxe-peer-gone, no-response, IBV_WC_RETRY_EXC_ERR",
        "rxe-rnr-exhausted, receiver-not-ready, IBV_WC_RNR_RETRY_EXC_ERR",
        "rxe-window-remote-invalidate, remote-access-error, IBV_WC_REM_ACCESS_ERR",
        "rxe-cm-reject, connect-rejected, 'RDMA_CM_EVENT_REJECTED, status 28'"
    })
    void theApplicationsErrorIsNamed(String sample, String rule, String error) {
        assertThat(Trace.sample(sample)
                        .analyse()
                        .only(Rules.withId(rule).orElseThrow())
                        .applicationError())
                .startsWith(error);
    }

    /** The causes are those that the recordings were set up with. */
    @ParameterizedTest
    @CsvSource({
        "rxe-fault-bounds-read, 15, reaches outside",
        "siw-fault-bounds-write, 15, reaches outside",
        "rxe-fault-no-read-right, 10, no READ had worked",
        "siw-fault-no-write-right, 12, no WRITE had worked",
        "rxe-fault-stale-write, 18, deregistered",
        "siw-fault-stale-write, 19, deregistered",
        "siw-fault-unknown-key, 13, neither an advertisement"
    })
    void aRefusedAccessIsComparedWithThoseThatWorked(String capture, int request, String words) {
        assertThat(Trace.of(Samples.external("lab/" + capture + ".pcap"))
                        .analyse()
                        .only(KeyRule.REMOTE_ACCESS_ERROR)
                        .summary())
                .contains("(frame " + request + ")", words);
    }

    /** The reasons are those that the kernels logged. */
    @ParameterizedTest
    @CsvSource({
        "rxe-srp-reject, connect-rejected, SRP reason insufficient resources",
        "rxe-nvme-unknown-subsystem, login-failed, Connect Invalid Parameters",
        "rxe-iser-chap-failure, login-failed, authentication failed"
    })
    void aRefusedLoginReadsInWords(String sample, String rule, String words) {
        assertThat(Trace.sample(sample)
                        .analyse()
                        .only(Rules.withId(rule).orElseThrow())
                        .summary())
                .contains(words);
    }

    @Test
    void aRuleThatLacksItsEvidenceIsNotCountedAsChecked() {
        Coverage.Check depth = Trace.sample("siw-mid-connection")
                .analyse()
                .result
                .coverage()
                .checks()
                .get(Area.DEPTH);
        assertThat(depth.checked()).isZero();
        assertThat(depth.unchecked()).containsOnlyKeys("no handshake in the capture");
    }

    static Stream<Scenario> blockages() {
        return CauseScenarios.blockages();
    }

    @ParameterizedTest
    @MethodSource("blockages")
    void noOtherCauseIsBlamed(Scenario scenario) {
        List<CauseTree> causes =
                CauseTree.of(scenario.traffic().apply(true).analyse().alarms());
        assertThat(causes).extracting(tree -> tree.finding().rule()).containsExactly(scenario.rule());
    }

    @ParameterizedTest
    @EnumSource(
            value = Transport.class,
            names = {"ROCEV2", "IWARP"})
    void aRequestWhoseAnswerNeverArrivedIsNotOk(Transport transport) {
        Dialogue dialogue = Dialogue.over(transport);
        long send = PathScenarios.unansweredSend(dialogue);
        for (int i = 0; i < 4; i++) {
            PathScenarios.answer(dialogue);
            PathScenarios.resendLater(dialogue, send);
        }
        assertThat(dialogue.trace.analyse().operations)
                .extracting(row -> row.status, row -> row.resentPackets)
                .containsExactly(tuple(Status.OK, 0), tuple(Status.UNANSWERED, 4));
    }

    @Test
    void aRefusalCountsTheReadsInFlightWhenItsOwnWasSent() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.connect(16);
        IntStream.range(0, 9).forEach(i -> roce.requestRead(Side.ACTIVE, 0x1501, 0, 8));
        IntStream.range(0, 8).forEach(i -> roce.answerRead(Side.PASSIVE, new byte[8]));
        PathScenarios.answer(roce, 0x61);
        assertThat(roce.trace.analyse().only(DeliveryRule.REQUEST_REFUSED).summary())
                .contains("9 READs in flight");
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-duplicate-ip, wrong-mac-address",
        "rxe-server-driver-not-loaded, icmp-error",
        "siw-middlebox-corrupts, bad-crc",
        "siw-middlebox-reset, connection-reset",
        "siw-small-receive-window, receive-window-limited",
        "siw-server-never-accepts, connect-unanswered",
        "siw-target-is-nvme-tcp, connect-rejected",
        "rxe-policer, packet-loss",
        "siw-firewall-idle-timeout, packet-loss"
    })
    void aRecordedIncidentHasItsCauseAndNoOther(String incident, String cause) {
        assertThat(CauseTree.of(Trace.of(Samples.incident(incident)).analyse().alarms()))
                .extracting(tree -> tree.finding().rule().id())
                .containsOnly(cause);
    }
}
