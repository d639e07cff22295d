package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.SessionRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** What an NVMe controller says beyond a command's status, on a synthetic admin queue. */
class NvmeMeaningTest {
    private static final int OPTIMIZED = 1;
    private static final int INACCESSIBLE = 3;
    private static final int CHALLENGE = 0x01;
    private static final int SUCCESS = 0x03;

    private final RoceDialogue link = new RoceDialogue(new Trace());
    private int tag;

    /** With a keep-alive time-out of 5 s. */
    private void connect(boolean mustAuthenticate) {
        link.connect(4420, 4, NvmeMessages.request(0, 32), NvmeMessages.reply(32));
        byte[] connect = NvmeMessages.connect(0, 31, "nqn.2001-04.com.example:disk");
        System.arraycopy(new Bytes().littleEndian(5000, 4).toArray(), 0, connect, 48, 4);
        link.send(ACTIVE, connect);
        byte[] completion = NvmeMessages.completion(0, 0);
        completion[2] = (byte) (mustAuthenticate ? 2 : 0);
        link.send(PASSIVE, completion);
    }

    /** {@code type} is a Fabrics command's type, or the namespace. */
    private void fetch(int opcode, int type, int dword10, byte[] data) {
        byte[] command = NvmeMessages.start(opcode, ++tag)
                .add(NvmeMessages.descriptor(Storage.key(tag), 0x1000, data.length))
                .littleEndian(dword10, 4)
                .padTo(64)
                .toArray();
        command[4] = (byte) type;
        link.send(ACTIVE, command);
        link.write(PASSIVE, Storage.key(tag), 0x1000, data);
        link.send(PASSIVE, NvmeMessages.completion(tag, 0));
    }

    private static byte[] authentication(int message, int reason) {
        return new Bytes()
                .number(message, 2)
                .zeros(4)
                .number(0x100 | reason, 2)
                .padTo(64)
                .toArray();
    }

    private void hostSays(int message, int reason) {
        byte[] command = NvmeMessages.inCapsule(NvmeMessages.start(0x7f, ++tag), 0x01, 64)
                .padTo(64)
                .add(authentication(message, reason))
                .toArray();
        command[4] = 5;
        link.send(ACTIVE, command);
        link.send(PASSIVE, NvmeMessages.completion(tag, 0));
    }

    private void authenticate(int verdict) {
        connect(true);
        hostSays(0x00, 0);
        fetch(0x7f, 6, 0, authentication(CHALLENGE, 0));
        hostSays(0x02, 0);
        fetch(0x7f, 6, 0, authentication(verdict, 1));
    }

    private Outcome afterTheHostLeaves() {
        link.disconnect();
        return link.trace.analyse();
    }

    @Test
    void anAuthenticationThatSucceedsIsALogin() {
        authenticate(SUCCESS);
        Outcome outcome = afterTheHostLeaves();
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.sessions).extracting(SessionResult::state).containsExactly(SessionResult.State.CLOSED);
    }

    @Test
    void theControllersRefusalIsInTheDataOfACommandThatSucceeds() {
        authenticate(0xf1);
        Outcome outcome = afterTheHostLeaves();
        assertThat(outcome.only(SetupRule.LOGIN_FAILED).summary())
                .startsWith("192.0.2.2 refused")
                .contains("AUTH_Failure1 (the secret is wrong or missing)");
        assertThat(outcome.sessions)
                .extracting(SessionResult::state)
                .containsExactly(SessionResult.State.NEVER_ESTABLISHED);
    }

    @Test
    void theHostMayRefuseTheController() {
        authenticate(SUCCESS);
        hostSays(0xf0, 1);
        assertThat(afterTheHostLeaves().only(SetupRule.LOGIN_FAILED).summary())
                .startsWith("192.0.2.1 refused")
                .contains("AUTH_Failure2");
    }

    @Test
    void aHostWithNoSecretNeverBegins() {
        connect(true);
        assertThat(link.trace.analyse().alarms()).isEmpty();
        assertThat(afterTheHostLeaves().only(SetupRule.LOGIN_FAILED).summary()).contains("never began it");
    }

    /** The states of groups 1, 2 and so on, a second after the last log. */
    private void anaLog(boolean groupsOnly, int namespaces, int... states) {
        Bytes log = new Bytes().zeros(8).littleEndian(states.length, 2).padTo(16);
        for (int i = 0; i < states.length; i++) {
            log.littleEndian(i + 1, 4)
                    .littleEndian(namespaces, 4)
                    .zeros(8)
                    .number(states[i], 1)
                    .zeros(15 + 4 * namespaces);
        }
        link.trace.pause(Trace.SECOND);
        fetch(0x02, 0, groupsOnly ? 0x10c : 0x0c, log.toArray());
    }

    @Test
    void eachAnaGroupIsTimedByItself() {
        connect(false);
        anaLog(false, 1, OPTIMIZED, OPTIMIZED, INACCESSIBLE);
        anaLog(false, 1, INACCESSIBLE, INACCESSIBLE, INACCESSIBLE);
        anaLog(false, 1, OPTIMIZED, INACCESSIBLE, INACCESSIBLE);
        anaLog(false, 1, OPTIMIZED, OPTIMIZED, INACCESSIBLE);
        assertThat(link.trace.analyse().alarms())
                .extracting(Finding::summary)
                .containsExactlyInAnyOrder(
                        "192.0.2.2 reported ANA group 1 as inaccessible; that lasted 1 s",
                        "192.0.2.2 reported ANA group 2 as inaccessible; that lasted 2 s");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupThatListsNoNamespaceCountsOnlyIfNoListWasAskedFor(boolean groupsOnly) {
        connect(false);
        anaLog(groupsOnly, 0, OPTIMIZED);
        anaLog(groupsOnly, 0, INACCESSIBLE);
        assertThat(link.trace.analyse().alarms()).hasSize(groupsOnly ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, 7, true",
        "true, false, 7, false",
        "false, true, 7, false",
        "false, false, 3, false",
        "false, false, 20, false"
    })
    void otherCommandsRenewTheTimerOnlyWhereTheControllerSaysSo(
            boolean trafficBased, boolean sendsKeepAlives, int seconds, boolean expires) {
        connect(false);
        fetch(
                0x06,
                0,
                1,
                new Bytes()
                        .zeros(96)
                        .number(trafficBased ? 0x40 : 0, 1)
                        .padTo(4096)
                        .toArray());
        for (int second = 0; second < seconds; second++) {
            link.trace.pause(Trace.SECOND);
            link.send(
                    ACTIVE,
                    NvmeMessages.start(sendsKeepAlives ? 0x18 : 0x0a, ++tag)
                            .padTo(64)
                            .toArray());
            link.send(PASSIVE, NvmeMessages.completion(tag, 0));
        }
        link.disconnectRequest(PASSIVE);
        link.disconnectReply(ACTIVE);
        assertThat(link.trace.analyse().alarms())
                .extracting(Finding::rule)
                .containsExactly(expires ? SessionRule.KEEP_ALIVE_EXPIRED : SessionRule.TARGET_DISCONNECTED);
    }

    @ParameterizedTest
    @CsvSource({"0x285, INFO", "0x281, WARNING"})
    void aFusedWriteIsJudgedByItsCompare(int compareStatus, Severity worst) {
        link.connect(4420, 4, NvmeMessages.request(1, 32), NvmeMessages.reply(32));
        link.send(ACTIVE, NvmeMessages.keyed(0x05, 1, Storage.key(1), 0, 512));
        link.send(ACTIVE, NvmeMessages.keyed(NvmeMessages.WRITE, 2, Storage.key(2), 0, 512));
        link.send(PASSIVE, NvmeMessages.completion(1, compareStatus));
        link.send(PASSIVE, NvmeMessages.completion(2, 0x009));
        assertThat(link.trace.analyse().findings.stream().map(Finding::severity).distinct())
                .contains(worst)
                .isSubsetOf(worst, Severity.INFO);
    }
}
