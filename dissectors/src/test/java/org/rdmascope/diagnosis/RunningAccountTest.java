package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.rdmascope.model.Severity.ERROR;
import static org.rdmascope.model.Severity.INFO;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.Dialogue.NOTHING;
import static org.rdmascope.testing.Trace.MILLISECOND;
import static org.rdmascope.testing.Trace.SECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Transport;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SrpMessages;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** Each event is judged in its own time and place, by what follows it, and by the harm that it did. */
class RunningAccountTest {
    private static final byte[] SMALL = new byte[64];

    private static long timeOf(Trace trace, long frame) {
        return trace.frames().get((int) frame - 1).time;
    }

    /** The peer answers a WRITE no more. Returns its frame. */
    private static long peerDies(RoceDialogue roce) {
        roce.acknowledging = false;
        roce.write(ACTIVE, 0x1501, 0, SMALL);
        long write = roce.trace.last();
        IntStream.range(0, 7).forEach(retry -> PathScenarios.resendLater(roce, write));
        return write;
    }

    /** A Send whose first copy is lost, and that is sent again as soon as the NAK for the next one asks. */
    private static void quickLoss(RoceDialogue roce, Runnable first, Runnable second) {
        int psn = roce.psn.get(ACTIVE);
        roce.acknowledging = false;
        first.run();
        second.run();
        long last = roce.trace.last();
        roce.acknowledge(PASSIVE, 0x60, psn);
        roce.trace.repeat(last - 1);
        roce.trace.repeat(last);
        PathScenarios.answer(roce);
        roce.acknowledging = true;
    }

    @ParameterizedTest
    @CsvSource({"ROCEV2, 0", "ROCEV2, 3600", "IWARP, 0", "IWARP, 3600"})
    void aHangIsFoundAfterAGapThatHasNothingToDoWithIt(Transport transport, long secondsLater) {
        Dialogue link = Storage.NVME.open(transport);
        Storage.NVME.read(link, 1);
        long missed = Storage.NVME.read(link, 2) - 2;
        Storage.NVME.read(link, 3);
        link.trace.pause(secondsLater * SECOND);
        long hung = Storage.NVME.ask(link, 4);
        link.trace.pause(30 * SECOND);
        link.disconnect();
        Outcome outcome = link.trace.without(missed).analyse();
        assertThat(outcome.rules()).contains(CaptureRule.CAPTURE_LOSS);
        assertThat(outcome.verdict.finding()).isEqualTo(outcome.only(CommandRule.COMMAND_INCOMPLETE));
        assertThat(outcome.verdict.finding().firstFrame()).isEqualTo(hung - 1);
        assertThat(outcome.verdict.reasons()).isEmpty();
    }

    @Test
    void aResetThatIsInTheFileIsNeverInDoubt() {
        Trace whole = Trace.of(Samples.incident("siw-middlebox-reset"));
        long reset = whole.analyse().only(DeliveryRule.CONNECTION_RESET).firstFrame();
        // From frame 176 on is the work that the reset cut off.
        for (long missed = 1; missed < 176; missed++) {
            assertThat(whole.without(missed).analyse().alarms())
                    .as("without frame %d", missed)
                    .extracting(Finding::rule, Finding::firstFrame)
                    .contains(tuple(DeliveryRule.CONNECTION_RESET, reset - 1));
        }
    }

    @Test
    void anOldBadCrcIsNotTheCauseOfADeathAnHourLater() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        long corrupt = PathScenarios.unansweredSend(roce);
        PathScenarios.resendLater(roce, corrupt);
        PathScenarios.answer(roce);
        Frame frame = roce.trace.frames().get((int) corrupt - 1);
        frame.bytes[frame.captured - 6] ^= 1;
        roce.acknowledging = true;
        for (int minute = 0; minute < 60; minute++) {
            roce.write(ACTIVE, 0x1501, 0, SMALL);
            roce.trace.pause(60 * SECOND);
        }
        long write = peerDies(roce);
        Outcome outcome = roce.trace.analyse();
        assertThat(outcome.findings)
                .filteredOn(finding -> finding.rule().id().equals("bad-crc"))
                .extracting(Finding::frames)
                .containsExactly(List.of(corrupt));
        Finding death = outcome.only(DeliveryRule.NO_RESPONSE);
        assertThat(death.cause()).isNull();
        assertThat(death.span()).isEqualTo(new TimeSpan(timeOf(roce.trace, write), roce.trace.lastTime()));
        assertThat(outcome.verdict.finding()).isEqualTo(death);
    }

    @Test
    void aLongStallLeadsTheVerdictThoughAShortLossCameFirst() {
        RoceDialogue roce = (RoceDialogue) Storage.NVME.open(Transport.ROCEV2);
        LongStream.range(10, 40).forEach(tag -> Storage.NVME.read(roce, tag));
        quickLoss(roce, () -> Storage.NVME.ask(roce, 1), () -> Storage.NVME.ask(roce, 2));
        for (int tag = 1; tag <= 3; tag++) {
            if (tag == 3) {
                Storage.NVME.ask(roce, tag);
                roce.trace.pause(25 * SECOND);
            }
            Storage.deliver(roce, tag);
            Storage.NVME.complete(roce, tag, true);
        }
        Outcome outcome = roce.trace.analyse();
        Finding stall = outcome.only(CommandRule.COMMAND_STALLED);
        assertThat(outcome.only(DeliveryRule.PACKET_LOSS).cost().nanos()).isBetween(1L, MILLISECOND);
        assertThat(stall.cost().nanos()).isBetween(24 * SECOND, 26 * SECOND);
        assertThat(stall.cause()).isNull();
        assertThat(outcome.verdict.finding()).isEqualTo(stall);
    }

    @Test
    void aStormThatNeverEndsIsAnnouncedWithinTenSeconds() {
        Fabric fabric = new Fabric();
        fabric.flow(1, 2).steady(100, 1024, 100 * Fabric.MICROSECOND);
        fabric.keepPaused(2, 10 * MILLISECOND, 10 * SECOND, MILLISECOND / 2);
        List<Rule> announced = new ArrayList<>();
        Engine engine = Announcements.into(announced);
        fabric.trace().frames().forEach(engine::accept);
        assertThat(announced).containsOnlyOnce(FabricRule.PFC_STORM);
        engine.finish(OptionalLong.empty());
        assertThat(announced).containsOnlyOnce(FabricRule.PFC_STORM);
    }

    @Test
    void rnrNaksAndTheSilenceAfterThemAreTwoPhases() {
        RoceDialogue roce = new RoceDialogue(new Trace());
        long send = PathScenarios.unansweredSend(roce);
        long lastNak = 0;
        for (int nak = 0; nak < 1835; nak++) {
            PathScenarios.answer(roce, 0x2c);
            lastNak = roce.trace.last();
            roce.trace.pause(4 * MILLISECOND);
            roce.trace.repeat(send);
        }
        for (int retry = 0; retry < 8; retry++) {
            roce.trace.pause(100 * MILLISECOND);
            roce.trace.repeat(send);
        }
        Outcome outcome = roce.trace.analyse();
        Finding refusals = outcome.only(DeliveryRule.RECEIVER_NOT_READY);
        Finding silence = outcome.only(DeliveryRule.NO_RESPONSE);
        assertThat(refusals.count()).isEqualTo(1835);
        assertThat(refusals.span().nanos()).isBetween(7300 * MILLISECOND, 7400 * MILLISECOND);
        assertThat(silence.firstFrame()).isGreaterThanOrEqualTo(lastNak);
        assertThat(silence.span().nanos()).isBetween(800 * MILLISECOND, 810 * MILLISECOND);
    }

    /** The recording's four starved queue pairs are also its slow flows. */
    @Test
    void aSlowFlowHasItsCause() {
        Outcome outcome = Trace.of(Samples.incident("rxe-srq-exhausted")).analyse();
        assertThat(outcome.only(FabricRule.SLOW_FLOW).causedBy()).isEqualTo(DeliveryRule.RECEIVER_NOT_READY);
        assertThat(outcome.rules())
                .filteredOn(rule -> rule == DeliveryRule.RECEIVER_NOT_READY)
                .hasSize(4);
    }

    @Test
    void theSmbClientsFirstTryOfPort5445IsNoFault() {
        Trace mount = Trace.of(Samples.incident("rxe-smb"));
        Outcome outcome = mount.analyse();
        assertThat(outcome.only(SetupRule.CONNECT_REJECTED))
                .extracting(Finding::severity, Finding::frames)
                .containsExactly(INFO, List.of(3L, 4L));
        assertThat(outcome.verdict.kind()).isEqualTo(Verdict.Kind.CLEAN);
        assertThat(mount.keeping(frame -> frame <= 4)
                        .analyse()
                        .only(SetupRule.CONNECT_REJECTED)
                        .severity())
                .isEqualTo(ERROR);
    }

    @ParameterizedTest
    @CsvSource({
        "at once on the same port,  0,  7471, 2, INFO",
        "at once on another port,   0,  7472, 2, INFO",
        "to another host,           0,  7471, 3, ERROR",
        "after a minute,            60, 7471, 2, ERROR"
    })
    void aRefusalIsJudgedByTheConnectThatFollows(String how, long seconds, int port, int host, Severity severity) {
        RoceDialogue refused = new RoceDialogue(new Trace());
        refused.request(7471, 4, 4, NOTHING);
        refused.reject(PASSIVE, 8, NOTHING);
        refused.trace.pause(seconds * SECOND);
        new RoceDialogue(refused.trace, 1, host, 0x31, 0x32)
                .connect(port, 4, NOTHING, NOTHING)
                .send(ACTIVE, SMALL);
        assertThat(refused.trace.analyse().only(SetupRule.CONNECT_REJECTED).severity())
                .as(how)
                .isEqualTo(severity);
    }

    @Test
    void aRefusedTcpConnectThatAnotherPortTakesIsNoFault() {
        IwarpDialogue refused = new IwarpDialogue(new Trace());
        refused.refuseTcp(5445);
        new IwarpDialogue(refused.trace, 40_001).connect(445, 4, NOTHING, NOTHING);
        assertThat(refused.trace.analyse().alarms()).isEmpty();
    }

    /** Both hosts connect at once, and one of them turns the other's request down. */
    @Test
    void theLoserOfARaceToConnectIsNoFault() {
        RoceDialogue loser = new RoceDialogue(new Trace());
        RoceDialogue winner = new RoceDialogue(loser.trace, 2, 1, 0x31, 0x32);
        loser.request(7471, 4, 4, NOTHING);
        winner.request(7471, 4, 4, NOTHING);
        loser.reject(PASSIVE, 28, NOTHING);
        winner.reply(4, 4, NOTHING);
        winner.readyToUse();
        winner.send(ACTIVE, SMALL);
        assertThat(loser.trace.analyse().only(SetupRule.CONNECT_REJECTED).severity())
                .isEqualTo(INFO);
    }

    /** Each connection carries one NFS call, whose answer would be routine, and is then hung up. */
    private static Outcome reconnecting(int connections) {
        Trace trace = new Trace();
        for (int turn = 1; turn <= connections; turn++) {
            Dialogue link = new RoceDialogue(trace, 1, 2, 0x100 + turn, 0x200 + turn)
                    .connect(Storage.RPC.port, 4, RpcCalls.privateData(true), RpcCalls.privateData(true));
            link.send(
                    ACTIVE,
                    RpcCalls.join(
                            RpcCalls.inline(turn, 128),
                            RpcCalls.call(turn, RpcCalls.NFS, 3, 3),
                            RpcCalls.words(4, 0xf11e, 1, 0x6100_0000)));
            link.send(
                    PASSIVE, RpcCalls.join(RpcCalls.inline(turn, 128), RpcCalls.accepted(turn), RpcCalls.words(2, 0)));
            link.disconnect();
            trace.pause(SECOND);
        }
        return trace.analyse();
    }

    @Test
    void aRoutineStatusThatForcesReconnectAfterReconnectIsAFault() {
        Outcome once = reconnecting(2);
        assertThat(once.only(CommandRule.COMMAND_FAILED).severity()).isEqualTo(INFO);
        assertThat(once.alarms()).isEmpty();
        Outcome looping = reconnecting(8);
        assertThat(looping.verdict.finding()).isEqualTo(looping.only(SessionRule.SESSION_INTERRUPTED));
        assertThat(Outcome.fact(looping.verdict.finding(), "reconnects")).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void theFindingAndItsConnectionAgreeOnTheReadsInFlight(int answered) {
        RoceDialogue roce = new RoceDialogue(new Trace());
        roce.connect(16);
        IntStream.range(0, 9).forEach(read -> roce.requestRead(ACTIVE, 0x1501, 0, 8));
        IntStream.range(0, answered).forEach(read -> roce.answerRead(PASSIVE, new byte[8]));
        PathScenarios.answer(roce, 0x61);
        assertThat(Outcome.fact(roce.trace.analyse().only(DeliveryRule.REQUEST_REFUSED), "reads"))
                .isEqualTo(9);
        assertThat(Fabric.results(roce.trace, Options.DEFAULT.flows(), ConnectionResult.class))
                .extracting(connection -> connection.reads().active().peak())
                .containsExactly(9);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rxe-iser-lio-ipv6",
                "rxe-nvme",
                "rxe-perftest-multi-qp",
                "rxe-psn-wrap",
                "rxe-srp",
                "siw-iser-lio-parallel",
                "siw-nfs4"
            })
    void aHealthyCaptureThatMissedOnePacketInAHundredIsClean(String sample) {
        Trace whole = Trace.sample(sample);
        for (int seed = 0; seed < 20; seed++) {
            long first = new Random(seed * 7919L).nextInt(100);
            Verdict verdict = whole.keeping(frame -> frame % 100 != first).analyse().verdict;
            assertThat(verdict.kind())
                    .as("without frame %d and each hundredth after it: %s", first, verdict)
                    .isEqualTo(Verdict.Kind.CLEAN);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1000})
    void twoFaultyPairsAreEachJoinedToTheirOwnCause(long secondsApart) {
        List<Trace> pairs = new ArrayList<>();
        for (int client : new int[] {1, 3}) {
            RoceDialogue roce = new RoceDialogue(new Trace(), client, client + 1, 0x10 + client, 0x20 + client);
            roce.trace.pause(client == 1 ? 0 : secondsApart * SECOND + 1000);
            roce.connect(Storage.SRP.port, 4, SrpMessages.login(), SrpMessages.loginResponse(4));
            Storage.SRP.read(roce, 1);
            roce.acknowledging = false;
            long command = Storage.SRP.ask(roce, 2);
            IntStream.range(0, 7).forEach(retry -> PathScenarios.resendLater(roce, command));
            roce.disconnectRequest(ACTIVE);
            pairs.add(roce.trace);
        }
        Outcome outcome = pairs.get(0).mergedWith(pairs.get(1).frames()).analyse();
        List<CauseTree> causes = CauseTree.of(outcome.alarms());
        assertThat(causes)
                .extracting(
                        tree -> tree.finding().rule(),
                        tree -> tree.finding().hosts().toString())
                .containsExactlyInAnyOrder(
                        tuple(DeliveryRule.NO_RESPONSE, "[192.0.2.1, 192.0.2.2]"),
                        tuple(DeliveryRule.NO_RESPONSE, "[192.0.2.3, 192.0.2.4]"));
        assertThat(causes).allSatisfy(tree -> {
            assertThat(tree.findings().map(Finding::rule)).contains(CommandRule.COMMAND_INCOMPLETE);
            assertThat(tree.findings())
                    .allSatisfy(finding -> assertThat(finding.hosts())
                            .hasSameElementsAs(tree.finding().hosts()));
        });
    }
}
