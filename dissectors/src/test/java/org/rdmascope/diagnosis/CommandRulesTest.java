package org.rdmascope.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.PASSIVE;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** Each command rule on synthetic traffic: the fault, its healthy twin, and that twin with frames missing from the capture. */
class CommandRulesTest {
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("everyLink")
    @interface OnEveryLink {}

    static Stream<Arguments> everyLink() {
        return Stream.of(Storage.values())
                .flatMap(storage -> Stream.of(Transport.ROCEV2, Transport.IWARP)
                        .map(transport -> Arguments.of(storage, transport)));
    }

    private record Healthy(Trace trace, long command, long completion) {}

    /** The frames are those of the second of three commands. */
    private static Healthy healthy(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        storage.read(link, 1);
        long command = link.trace.last() + 1;
        long completion = storage.read(link, 2);
        storage.read(link, 3);
        link.disconnect();
        return new Healthy(link.trace, command, completion);
    }

    @OnEveryLink
    void healthyCommandsRaiseNothing(Storage storage, Transport transport) {
        Outcome outcome = healthy(storage, transport).trace().analyse();
        assertThat(outcome.findings).isEmpty();
        assertThat(outcome.onlyConnection().result().protocolName()).isEqualTo(storage.protocol);
        assertThat(outcome.commands)
                .filteredOn(command -> command.tag > 0)
                .hasSize(3)
                .allSatisfy(command -> {
                    assertThat(command.status.succeeded()).isTrue();
                    assertThat(List.of(command.offset, command.length, command.rdmaBytes))
                            .containsExactly(2048L, 512L, 512L);
                    assertThat(command.buffers)
                            .containsExactly(new Buffer(
                                    Storage.key(command.tag), Storage.ADDRESS, Storage.LENGTH, Buffer.Direction.WRITE));
                });
    }

    @OnEveryLink
    void dataMovedButNoCompletionCame(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        long command = storage.ask(link, 1);
        Storage.deliver(link, 1);
        link.trace.pause(11 * Trace.SECOND);
        storage.read(link, 2);
        Finding finding = link.trace.analyse().only(CommandRule.COMMAND_INCOMPLETE);
        assertThat(finding.summary()).contains("moved its data, but its completion never came");
        assertThat(finding.frames()).startsWith(command);
    }

    @OnEveryLink
    void aCommandIsOpenAtTheDisconnect(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        storage.ask(link, 1);
        assertThat(link.trace.analyse().findings)
                .as("while the capture merely ends")
                .isEmpty();
        link.disconnect();
        assertThat(link.trace.analyse().only(CommandRule.COMMAND_INCOMPLETE).summary())
                .contains("still open when the connection ended");
    }

    @OnEveryLink
    void aCompletionThatTheCaptureMissedIsNoFault(Storage storage, Transport transport) {
        Healthy twin = healthy(storage, transport);
        Outcome outcome = twin.trace().without(twin.completion()).analyse();
        assertThat(outcome.commands)
                .filteredOn(command -> command.status == null)
                .hasSize(1);
        assertThat(outcome.findings)
                .extracting(Finding::summary)
                .singleElement()
                .asString()
                .startsWith("the capture lacks");
        assertThat(outcome.verdict.kind()).isEqualTo(Verdict.Kind.CLEAN);
    }

    @Test
    void aTransferThatStopsWithNoRetryMayBeTheCapturesFault() {
        Outcome outcome = Trace.sample("rxe-nvme")
                .keeping(frame -> frame < 500 || frame > 582)
                .analyse();
        assertThat(outcome.only(CommandRule.COMMAND_INCOMPLETE).summary()).contains("the capture may lack the rest");
        assertThat(outcome.alarms()).isEmpty();
    }

    @OnEveryLink
    void aSecondCompletionMatchesNoCommand(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        storage.read(link, 1);
        long second = storage.complete(link, 1, true);
        assertThat(link.trace.analyse().only(CommandRule.COMPLETION_UNMATCHED).frames())
                .containsExactly(second);
    }

    @OnEveryLink
    void aCommandThatTheCaptureMissedIsNoFault(Storage storage, Transport transport) {
        Healthy twin = healthy(storage, transport);
        assertThat(twin.trace().without(twin.command()).analyse().rules()).containsExactly(CaptureRule.CAPTURE_LOSS);
        assertThat(twin.trace()
                        .keeping(frame -> frame > twin.command())
                        .analyse()
                        .alarms())
                .isEmpty();
    }

    @OnEveryLink
    void aFailedReadIsAnErrorInWords(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        storage.ask(link, 1);
        storage.complete(link, 1, false);
        Finding finding = link.trace.analyse().only(CommandRule.COMMAND_FAILED);
        assertThat(finding.severity()).isEqualTo(Severity.ERROR);
        assertThat(finding.summary())
                .endsWith(
                        switch (storage) {
                            case NVME -> " with Unrecovered Read Error (do not retry)";
                            case RPC -> " with NFS3ERR_IO: an error in the server or its disk";
                            case SMB -> " with STATUS_ACCESS_DENIED";
                            case SRP -> " with RESERVATION CONFLICT";
                        });
    }

    /** Sends {@code open} commands, waits, completes them and goes on at once. */
    private static Dialogue waiting(Storage storage, Transport transport, int open, long nanos) {
        Dialogue link = storage.open(transport);
        for (int tag = 1; tag <= open; tag++) {
            storage.ask(link, tag);
        }
        link.trace.pause(nanos);
        for (int tag = 1; tag <= open; tag++) {
            storage.complete(link, tag, true);
        }
        storage.read(link, 9);
        return link;
    }

    @OnEveryLink
    void aLongWaitForCreditsIsAStall(Storage storage, Transport transport) {
        Finding finding = waiting(storage, transport, Storage.CREDITS, 2 * Trace.SECOND)
                .trace
                .analyse()
                .only(CommandRule.CREDIT_STALL);
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        assertThat(finding.cost().nanos()).isBetween(2 * Trace.SECOND, 2 * Trace.SECOND + Trace.MILLISECOND);
    }

    @OnEveryLink
    void aShortWaitForCreditsIsANote(Storage storage, Transport transport) {
        assertThat(waiting(storage, transport, Storage.CREDITS, 5 * Trace.MILLISECOND)
                        .trace
                        .analyse()
                        .only(CommandRule.CREDIT_STALL)
                        .severity())
                .isEqualTo(Severity.INFO);
    }

    @OnEveryLink
    void creditsThatNeverComeAreAStall(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        for (int tag = 1; tag <= Storage.CREDITS; tag++) {
            storage.ask(link, tag);
        }
        link.trace.pause(3 * Trace.SECOND);
        link.disconnect();
        assertThat(link.trace.analyse().only(CommandRule.CREDIT_STALL).summary())
                .contains("none came");
    }

    @OnEveryLink
    void aWaitWithACreditInHandIsNoStall(Storage storage, Transport transport) {
        assertThat(waiting(storage, transport, Storage.CREDITS - 1, 2 * Trace.SECOND)
                        .trace
                        .analyse()
                        .rules())
                .containsOnly(CommandRule.COMMAND_STALLED);
    }

    @OnEveryLink
    void aGrantThatTheCaptureMissedIsNoStall(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        long grant = storage.read(link, 1);
        storage.ask(link, 2);
        storage.ask(link, 3);
        link.trace.pause(2 * Trace.SECOND);
        storage.complete(link, 2, true);
        storage.read(link, 4);
        assertThat(link.trace.analyse().rules()).doesNotContain(CommandRule.CREDIT_STALL);
        Outcome outcome = link.trace.without(grant).analyse();
        assertThat(outcome.rules()).contains(CaptureRule.CAPTURE_LOSS);
        assertThat(outcome.alarms()).extracting(Finding::rule).doesNotContain(CommandRule.CREDIT_STALL);
    }

    @OnEveryLink
    void theKeyRulesApply(Storage storage, Transport transport) {
        Dialogue link = storage.open(transport);
        storage.ask(link, 1);
        link.write(PASSIVE, Storage.key(1), Storage.ADDRESS + 1, new byte[Storage.LENGTH]);
        storage.complete(link, 1, true);
        storage.read(link, 2);
        Storage.deliver(link, 2);
        assertThat(link.trace.analyse().rules())
                .containsExactlyInAnyOrder(KeyRule.KEY_OUT_OF_BOUNDS, KeyRule.KEY_USED_AFTER_COMPLETION);
    }

    @Test
    void aFullIscsiCommandWindowIsAStall() {
        for (int lastAllowed : new int[] {1, 2}) {
            Dialogue link = Dialogue.over(Transport.ROCEV2)
                    .connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
            for (int number = 0; number < 3; number++) {
                byte[] command = IserMessages.read(number, Storage.key(number), 0, 512);
                command[28 + 27] = (byte) number;
                link.send(Side.ACTIVE, command);
                link.trace.pause(number == 1 ? 2 * Trace.SECOND : 0);
                byte[] response = IserMessages.response(number, 0);
                response[28 + 35] = (byte) (number == 0 ? lastAllowed : 9);
                link.send(PASSIVE, response);
            }
            assertThat(link.trace.analyse().rules().contains(CommandRule.CREDIT_STALL))
                    .isEqualTo(lastAllowed == 1);
        }
    }
}
