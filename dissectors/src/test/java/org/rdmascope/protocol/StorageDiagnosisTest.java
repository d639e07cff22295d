package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.LatencySplit.Party;
import org.rdmascope.model.SessionEvent;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.output.report.Report;
import org.rdmascope.output.report.TextReport;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;

/** Failed, stalled and slow I/O: synthetic on every protocol and transport, and recorded from Linux. */
class StorageDiagnosisTest {
    static Stream<Arguments> everyKind() {
        return Stream.of(Storage.values())
                .flatMap(storage -> Stream.of(Transport.ROCEV2, Transport.IWARP)
                        .map(transport -> Arguments.of(storage, transport)));
    }

    private static Dialogue warmedUp(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        IntStream.rangeClosed(1, 4).forEach(tag -> storage.read(link, tag));
        return link;
    }

    private static Outcome recorded(String name) {
        return Trace.of(Samples.incident(name)).analyse();
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void aReadThatFailsIsAnError(Storage storage, Transport transport) {
        Dialogue link = warmedUp(storage, transport);
        assertThat(link.trace.analyse().alarms()).isEmpty();
        long asked = storage.ask(link, 5);
        long answered = storage.complete(link, 5, false);
        Finding failure = link.trace.analyse().only(CommandRule.COMMAND_FAILED);
        assertThat(failure.severity()).isEqualTo(Severity.ERROR);
        assertThat(failure.summary()).containsIgnoringCase("read").contains("2048");
        assertThat(failure.frames()).containsExactly(asked, answered);
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void aWaitAfterTheAcknowledgmentIsTheTargets(Storage storage, Transport transport) {
        Dialogue link = warmedUp(storage, transport);
        storage.ask(link, 5);
        link.trace.pause(3 * Trace.SECOND);
        Storage.deliver(link, 5);
        storage.complete(link, 5, true);
        assertThat(link.trace.analyse().only(CommandRule.COMMAND_STALLED).summary())
                .contains("took 3 s", "spent in the target");
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void aWaitForAResendIsTheNetworks(Storage storage, Transport transport) {
        Dialogue link = warmedUp(storage, transport);
        link.acknowledging = false;
        long asked = storage.ask(link, 5);
        link.trace.pause(3 * Trace.SECOND);
        link.trace.repeat(asked);
        if (link instanceof RoceDialogue roce) {
            roce.acknowledge(PASSIVE, 0x1f, roce.psn.get(ACTIVE) - 1);
        }
        link.acknowledging = true;
        Storage.deliver(link, 5);
        storage.complete(link, 5, true);
        Finding stall = link.trace.analyse().only(CommandRule.COMMAND_STALLED);
        assertThat(stall.summary()).contains("took 3 s", "spent on the network");
        assertThat(stall.causedBy()).isEqualTo(DeliveryRule.PACKET_LOSS);
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void aCommandHasExactlyItsOwnFrames(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        long asked = storage.ask(link, 1);
        storage.ask(link, 2);
        long data = link.trace.last() + 1;
        Storage.deliver(link, 1);
        Storage.deliver(link, 2);
        storage.complete(link, 2, true);
        long answered = storage.complete(link, 1, true);
        CommandResult first = link.trace.analyse().io.stream()
                .filter(command -> command.sent().frame() == asked)
                .findFirst()
                .orElseThrow();
        assertThat(first.frames()).hasToString(asked + ", " + data + ", " + answered);
        assertThat(first.steps())
                .extracting(step -> Words.of(step.kind()))
                .containsExactly("register", "command", "advertise", "write", "completion", "invalidate");
    }

    /** The lab delayed the disk by 150 ms, or the target's packets by 100 or 150 ms. */
    @ParameterizedTest
    @CsvSource({
        "siw-nvme-slow-disk, TARGET",
        "siw-nvme-slow-net, NETWORK",
        "siw-iser-slow-disk, TARGET",
        "siw-iser-slow-net, NETWORK"
    })
    void aSlowDiskIsToldFromASlowPath(String incident, Party slow) {
        Outcome outcome = recorded(incident);
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.commands)
                .filteredOn(command -> command.purpose.movesData())
                .hasSizeGreaterThan(30)
                .allSatisfy(command -> {
                    assertThat(command.split.nanos(slow)).isGreaterThan(command.waited() * 6 / 10);
                    assertThat(Stream.of(Party.values())
                                    .mapToLong(command.split::nanos)
                                    .sum())
                            .isEqualTo(command.waited());
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        siw-iser-bad-sectors      | command-failed      | WRITE(10) of 4 KiB at LBA 2056
        siw-nvme-bad-sectors      | command-failed      | Read of 4 KiB at LBA 2048
        rxe-srp-bad-sectors       | command-failed      | logical unit communication failure
        siw-nfs-errors            | command-failed      | in "big" with NFS4ERR_NOSPC
        rxe-srp-abort             | command-aborted     | ABORT TASK
        siw-iser-stall            | command-stalled     | meanwhile NOP-Out
        siw-nvme-attach-late      | command-stalled     | in the target, before any data moved; meanwhile Keep Alive
        siw-nvme-hung-disk        | command-incomplete  | Write of 32 KiB
        siw-nvme-host-freeze      | keep-alive-expired  | time-out of 5 s
        siw-nvme-ana-inaccessible | path-inaccessible   | lasted 8.05 s
        siw-nfs-restart           | target-restarted    | NFS4ERR_STALE_CLIENTID
        rxe-iser-target-killed    | target-disconnected | the target is gone; 2 attempts
        """)
    void aRecordedIncidentHasItsCauseAndNoOther(String incident, String rule, String words) {
        List<Finding> causes = CauseTree.of(recorded(incident).alarms()).stream()
                .map(CauseTree::finding)
                .toList();
        assertThat(causes).extracting(finding -> finding.rule().id()).containsOnly(rule);
        assertThat(causes).anyMatch(finding -> finding.summary().contains(words));
    }

    @ParameterizedTest
    @CsvSource({
        "siw-nvme-hung-disk, COMMAND_TIMEOUT, 1",
        "siw-nvme-host-freeze, KEEP_ALIVE_EXPIRY, 1",
        "siw-nfs-restart, SERVER_RESTART, 1",
        "rxe-iser-target-killed, TARGET_GONE, 0"
    })
    void aSessionOutlivesItsConnections(String incident, SessionEvent.Reason reason, long reconnects) {
        assertThat(recorded(incident).sessions).singleElement().satisfies(session -> {
            assertThat(session.reconnects()).isEqualTo(reconnects);
            assertThat(session.events()).extracting(SessionEvent::reason).contains(reason);
            assertThat(session.outageNanos()).isGreaterThan(Trace.SECOND);
        });
    }

    @Test
    void aKeepAliveAloneHasNoRate() {
        Report report = new Report("");
        Bus results = new Bus();
        report.watch(results);
        Engine engine = new Engine(Options.DEFAULT, results, null);
        Storage.NVME.open(Transport.ROCEV2).trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
        assertThat(TextReport.detailed(report, false))
                .contains("Completed     1 command\n")
                .doesNotContain(" IOPS,");
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1, false", "5, true"})
    void aCompletionMustNameItsOwnQueueOrNone(int named, boolean isWrong) {
        Dialogue link = Storage.NVME.open(Transport.ROCEV2);
        Storage.NVME.ask(link, 1);
        Storage.deliver(link, 1);
        byte[] completion = NvmeMessages.completion(1, 0);
        completion[10] = (byte) named;
        long frame = link.trace.last() + 1;
        link.send(Side.PASSIVE, completion);
        assertThat(link.trace.analyse().alarms().stream()
                        .map(alarm -> List.<Object>of(
                                alarm.rule(), alarm.severity(), alarm.frames(), Outcome.fact(alarm, "named")))
                        .toList())
                .isEqualTo(
                        isWrong
                                ? List.of(List.of(
                                        CommandRule.COMPLETION_WRONG_QUEUE, Severity.WARNING, List.of(frame), 5L))
                                : List.of());
    }

    /** An NFS NULL call of this length, where 4 KiB were agreed. */
    private static Outcome longCall(int length, boolean isRefused) {
        RoceDialogue link = (RoceDialogue) Storage.RPC.open(Transport.ROCEV2);
        link.acknowledging = !isRefused;
        link.send(
                Side.ACTIVE,
                Arrays.copyOf(RpcCalls.join(RpcCalls.inline(1, 128), RpcCalls.call(1, RpcCalls.NFS, 3, 0)), length));
        if (isRefused) {
            link.acknowledge(Side.PASSIVE, 0x61, link.psn.get(Side.ACTIVE) - 1);
        } else {
            link.send(Side.PASSIVE, RpcCalls.join(RpcCalls.inline(1, 128), RpcCalls.accepted(1)));
        }
        return link.trace.analyse();
    }

    @Test
    void aMessageLongerThanAgreedIsAWarningAndExplainsItsRefusal() {
        assertThat(longCall(4096, false).alarms()).isEmpty();
        Finding taken = longCall(4100, false).only(CommandRule.LENGTH_EXCEEDED);
        assertThat(taken.severity()).isEqualTo(Severity.WARNING);
        assertThat(List.of(Outcome.fact(taken, "length"), Outcome.fact(taken, "limit")))
                .containsExactly(4100L, 4096L);
        Outcome refused = longCall(4100, true);
        assertThat(refused.only(CommandRule.LENGTH_EXCEEDED).severity()).isEqualTo(Severity.ERROR);
        assertThat(refused.only(DeliveryRule.REQUEST_REFUSED).causedBy()).isEqualTo(CommandRule.LENGTH_EXCEEDED);
    }

    @Test
    void aHangUpAfterATimeOutInterruptsTheSession() {
        Finding interruption =
                Trace.of(Samples.incident("siw-nvme-hung-disk")).analyse().only(SessionRule.SESSION_INTERRUPTED);
        assertThat(interruption.severity()).isEqualTo(Severity.WARNING);
        assertThat(interruption.causedBy()).isEqualTo(CommandRule.COMMAND_INCOMPLETE);
        assertThat(interruption.frames()).containsExactly(178L, 224L, 241L);
        // The disk stood still for 14 s.
        assertThat(Outcome.fact(interruption, "outage")).isBetween(14 * Trace.SECOND, 15 * Trace.SECOND);
    }

    /** So many reads, 100 ms apart, draw Namespace Not Ready, and then one works. */
    private static Outcome notReady(int reads) {
        Dialogue link = Storage.NVME.open(Transport.ROCEV2);
        for (int tag = 1; tag <= reads; tag++) {
            Storage.NVME.ask(link, tag);
            link.send(Side.PASSIVE, NvmeMessages.completion(tag, 0x82));
            link.trace.pause(100 * Trace.MILLISECOND);
        }
        Storage.NVME.read(link, reads + 1);
        return link.trace.analyse();
    }

    @Test
    void aTargetIsBusyOnlyIfItTurnsCommandsAwayForASecond() {
        assertThat(notReady(3).alarms()).isEmpty();
        Outcome outcome = notReady(30);
        Finding busy = outcome.only(SessionRule.TARGET_BUSY);
        assertThat(outcome.alarms()).containsExactly(busy);
        assertThat(busy.severity()).isEqualTo(Severity.WARNING);
        assertThat(Outcome.fact(busy, "refused")).isEqualTo(30);
        assertThat(busy.cost().nanos()).isBetween(3 * Trace.SECOND, 3100 * Trace.MILLISECOND);
    }

    /** The types are those of an error, a health event and a notice. */
    @ParameterizedTest
    @CsvSource({"0, true", "1, true", "2, false"})
    void anAsynchronousEventOfErrorOrHealthIsAnAlert(int type, boolean isAlert) {
        Dialogue link = Dialogue.over(Transport.ROCEV2)
                .connect(Storage.NVME.port, 4, NvmeMessages.request(0, 32), NvmeMessages.reply(32));
        link.send(Side.ACTIVE, NvmeMessages.connect(0, 31, "nqn.2001-04.com.example:disk"));
        link.send(Side.PASSIVE, NvmeMessages.completion(0, 0));
        link.send(Side.ACTIVE, NvmeMessages.start(0x0c, 1).padTo(64).toArray());
        byte[] event = NvmeMessages.completion(1, 0);
        event[0] = (byte) type;
        long frame = link.trace.last() + 1;
        link.send(Side.PASSIVE, event);
        assertThat(link.trace.analyse().alarms().stream()
                        .map(alarm -> List.<Object>of(alarm.rule(), alarm.severity(), alarm.frames()))
                        .toList())
                .isEqualTo(
                        isAlert
                                ? List.of(List.of(SessionRule.TARGET_ALERT, Severity.WARNING, List.of(frame)))
                                : List.of());
    }
}
