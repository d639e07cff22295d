package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.RpcCalls.join;
import static org.rdmascope.testing.RpcCalls.words;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.SmbMessages;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** What the answers of SCSI, NFS and SMB mean for the command that drew them, on synthetic traffic. */
class StatusMeaningTest {
    private static final int GETATTR = 9;
    private static final int PUTFH = 22;
    private static final int WRITE = 38;
    private static final int SEQUENCE = 53;

    /** The commands are WRITE(10), READ(10), INQUIRY, COMPARE AND WRITE, and WRITE AND VERIFY(10). */
    @ParameterizedTest
    @CsvSource({"0x2a, 5, ERROR", "0x28, 5, INFO", "0x12, 5, INFO", "0x89, 14, INFO", "0x2e, 14, ERROR"})
    void aSenseKeyIsWeighedByItsCommand(int opcode, int senseKey, Severity severity) {
        Dialogue link = Dialogue.over(Transport.ROCEV2);
        link.connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        refuse(link, opcode, senseKey);
        Finding failure = link.trace.analyse().only(CommandRule.COMMAND_FAILED);
        assertThat(failure.summary()).contains("ASC/ASCQ 21/00");
        assertThat(failure.severity()).isEqualTo(severity);
    }

    @Test
    void oneReadPastTheEndIsAProbeAndTwoAreFailedIo() {
        Dialogue link = Dialogue.over(Transport.ROCEV2);
        link.connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        refuse(link, 0x28, 5);
        assertThat(link.trace.analyse().alarms()).isEmpty();
        refuse(link, 0x28, 5);
        Finding failure = link.trace.analyse().only(CommandRule.COMMAND_FAILED);
        assertThat(failure.severity()).isEqualTo(Severity.ERROR);
        assertThat(failure.count()).isEqualTo(2);
    }

    private static void refuse(Dialogue link, int opcode, int senseKey) {
        link.send(
                ACTIVE,
                join(new Bytes().number(0x10, 1).padTo(28).toArray(), IserMessages.command(1, 0x80, opcode, 0, 0)));
        byte[] response = IserMessages.response(1, 2);
        response[28 + 7] = 20;
        link.send(
                PASSIVE,
                new Bytes()
                        .add(response)
                        .number(18, 2)
                        .number(0x70_0000 | senseKey, 3)
                        .zeros(9)
                        .number(0x21, 1)
                        .zeros(5)
                        .toArray());
    }

    private static void compound(Dialogue link, int xid, byte[] operations, int status, byte[] results) {
        link.send(
                ACTIVE,
                join(RpcCalls.inline(xid, 128), RpcCalls.call(xid, RpcCalls.NFS, 4, 1), words(0, 1), operations));
        link.send(PASSIVE, join(RpcCalls.inline(xid, 128), RpcCalls.accepted(xid), words(status, 0), results));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            22 | ERROR | with NFS4ERR_ACCESS: permission denied, so its PUTFH failed and the rest did not run
            38 | ERROR | with NFS4ERR_ACCESS: permission denied
             9 | INFO  | with NFS4_OK, then NFS4ERR_ACCESS for GETATTR: permission denied
            """)
    void aCompoundsStatusBelongsToTheOperationThatFailed(int failing, Severity severity, String words) {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        compound(
                link,
                1,
                words(3, PUTFH, 4, 0xf11e, WRITE, 0, 0, 0, 0, 0, 0, 0, 4, 0xda7a, GETATTR, 0),
                13,
                switch (failing) {
                    case PUTFH -> words(1, PUTFH, 13);
                    case WRITE -> words(2, PUTFH, 0, WRITE, 13);
                    default -> words(3, PUTFH, 0, WRITE, 0, 4, 2, 0, 1, GETATTR, 13);
                });
        Finding failure = link.trace.analyse().only(CommandRule.COMMAND_FAILED);
        assertThat(failure.summary()).contains("NFS4 WRITE").endsWith(words);
        assertThat(failure.severity()).isEqualTo(severity);
    }

    @ParameterizedTest
    @CsvSource({
        "0x008, target-alert",
        "0x010, target-alert",
        "0x020, target-alert",
        "0x040, target-alert",
        "0x100, target-restarted",
        "0x201,"
    })
    void aFlagOfSequenceCountsOnceWhileItStands(int flags, String rule) {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        for (int xid = 1; xid <= 3; xid++) {
            compound(
                    link,
                    xid,
                    words(1, SEQUENCE, 1, 2, 3, 4, xid, 0, 0, 0),
                    0,
                    words(1, SEQUENCE, 0, 1, 2, 3, 4, xid, 0, 0, 0, flags));
        }
        assertThat(link.trace.analyse().alarms())
                .hasSize(rule == null ? 0 : 1)
                .allMatch(finding -> finding.rule().id().equals(rule) && finding.count() == 1);
    }

    /** The state is RPC's own, or 0 for an RDMA_ERROR. The first is PROG_UNAVAIL, which answers a probe. */
    @ParameterizedTest
    @CsvSource({"1, INFO", "0, WARNING", "4, WARNING", "5, WARNING"})
    void aCallThatCannotBeProcessedFailsWhateverItAsks(int state, Severity severity) {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        link.send(ACTIVE, join(RpcCalls.inline(1, 128), RpcCalls.call(1, RpcCalls.NFS, 3, 16), words(4, 0xf11e)));
        link.send(
                PASSIVE,
                state == 0 ? words(1, 1, 128, 4, 2) : join(RpcCalls.inline(1, 128), words(1, 1, 0, 0, 0, state)));
        Finding failure = link.trace.analyse().only(CommandRule.COMMAND_FAILED);
        assertThat(failure.summary()).contains("READDIR");
        assertThat(failure.severity()).isEqualTo(severity);
    }

    /** The share is a disk (1), a pipe (2) or was not seen (0). The commands are FLUSH, READ, WRITE and LOCK. */
    @ParameterizedTest
    @CsvSource({
        "1, 7, 0, true",
        "1, 8, 0, true",
        "1, 9, 0, true",
        "1, 10, 0, false",
        "2, 7, 0, false",
        "2, 8, 512, false",
        "0, 8, 0, false",
        "0, 9, 512, true"
    })
    void fileIoCanHangAfterStatusPending(int shareType, int command, int offset, boolean hangs) {
        Dialogue link = Storage.SMB.open(Transport.ROCEV2);
        if (shareType != 0) {
            link.send(
                    ACTIVE,
                    SmbMessages.data(
                            8, 0, SmbMessages.header(3, 1, 0, 0, 0).padTo(72).toArray()));
            link.send(
                    PASSIVE,
                    SmbMessages.data(
                            8,
                            0,
                            SmbMessages.header(3, 1, 1, 0, 0)
                                    .zeros(2)
                                    .number(shareType, 1)
                                    .padTo(80)
                                    .toArray()));
        }
        link.send(
                ACTIVE,
                SmbMessages.data(
                        8,
                        0,
                        SmbMessages.header(command, 2, 0, 0, 0)
                                .zeros(8)
                                .littleEndian(offset, 8)
                                .padTo(112)
                                .toArray()));
        link.send(
                PASSIVE,
                SmbMessages.data(
                        8,
                        0,
                        SmbMessages.header(command, 2, 3, 0x103, 0).padTo(80).toArray()));
        link.trace.pause(60 * Trace.SECOND);
        Storage.SMB.read(link, 3);
        assertThat(link.trace.analyse().alarms())
                .hasSize(hangs ? 1 : 0)
                .allMatch(finding -> finding.rule() == CommandRule.COMMAND_INCOMPLETE);
    }
}
