package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.RpcCalls.join;
import static org.rdmascope.testing.RpcCalls.words;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.SmbMessages;
import org.rdmascope.testing.SrpMessages;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;

/** Parts of the protocols that no real capture at hand holds, on synthetic traffic. */
class RareMessagesTest {
    private static Command last(Outcome outcome) {
        return outcome.commands.get(outcome.commands.size() - 1);
    }

    @Test
    void aRefusedNvmeConnectIsAFailedLogin() {
        Dialogue link =
                Dialogue.over(Transport.ROCEV2).connect(4420, 4, NvmeMessages.request(0, 32), NvmeMessages.reply(32));
        link.send(ACTIVE, NvmeMessages.connect(0, 31, "nqn.2001-04.com.example:disk"));
        link.send(PASSIVE, NvmeMessages.completion(0, 0x184));
        assertThat(link.trace.analyse().only(SetupRule.LOGIN_FAILED).summary()).contains("Connect Invalid Host");
    }

    @Test
    void anNvmeCapsuleMayListSeveralKeys() {
        Dialogue link = Storage.NVME.open(Transport.ROCEV2);
        link.send(
                ACTIVE,
                NvmeMessages.inCapsule(NvmeMessages.start(NvmeMessages.WRITE, 1), 0x31, 32)
                        .padTo(64)
                        .add(NvmeMessages.descriptor(0x100, 0, 512))
                        .add(NvmeMessages.descriptor(0x200, 0, 1024))
                        .toArray());
        link.read(PASSIVE, 0x200, 0, new byte[1024]);
        Command write = last(link.trace.analyse());
        assertThat(List.of(write.length, write.rdmaBytes)).containsExactly(1536L, 1024L);
    }

    @ParameterizedTest
    @EnumSource(names = {"ROCEV2", "IWARP"})
    void aLongCallAndItsLongReplyAreReadFromTheirChunks(Transport transport) {
        Dialogue link = Storage.RPC.open(transport);
        byte[] call = join(RpcCalls.call(5, RpcCalls.NFS, 3, 10), new byte[3000]);
        link.send(
                ACTIVE,
                words(
                        5,
                        1,
                        128,
                        1,
                        1,
                        0,
                        0x100,
                        16,
                        0,
                        0,
                        1,
                        0,
                        0x200,
                        call.length - 16,
                        0,
                        0,
                        0,
                        0,
                        1,
                        1,
                        0x300,
                        8192,
                        0,
                        0));
        link.read(PASSIVE, 0x100, 0, Arrays.copyOf(call, 16));
        link.read(PASSIVE, 0x200, 0, Arrays.copyOfRange(call, 16, call.length));
        link.write(PASSIVE, 0x300, 0, join(RpcCalls.accepted(5), words(17), new byte[2000]));
        link.sendWithInvalidate(PASSIVE, 0x300, words(5, 1, 3, 1, 0, 0, 1, 1, 0x300, 2028, 0, 0));
        Outcome outcome = link.trace.analyse();
        assertThat(last(outcome).name + " " + last(outcome).figures().status()).isEqualTo("NFS3 SYMLINK NFS3ERR_EXIST");
        assertThat(outcome.alarms()).isEmpty();
    }

    @Test
    void rpcErrorsOfEveryLayerAreNamed() {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        List<byte[]> replies = List.of(
                words(1, 1, 3, 4, 2),
                join(RpcCalls.inline(2, 3), words(2, 1, 1, 1, 5)),
                join(RpcCalls.inline(3, 3), words(3, 1, 0, 0, 0, 4)));
        for (int i = 0; i < replies.size(); i++) {
            Storage.RPC.ask(link, i + 1);
            link.send(PASSIVE, replies.get(i));
        }
        assertThat(link.trace.analyse().commands)
                .filteredOn(command -> command.status.failed())
                .extracting(command -> command.figures().status())
                .containsExactly("RDMA_ERROR ERR_CHUNK", "AUTH_TOOWEAK", "GARBAGE_ARGS");
    }

    @ParameterizedTest
    @CsvSource({"2, 512, NFS3ERR_STALE", "3, -1, SUCCESS"})
    void kerberosIntegrityIsSteppedOverAndPrivacyIsNotRead(int service, long length, String status) {
        Dialogue link = Storage.RPC.open(Transport.ROCEV2);
        link.send(
                ACTIVE,
                join(
                        RpcCalls.inline(1, 128),
                        words(1, 0, 2, RpcCalls.NFS, 3, 6, 6, 20, 1, 0, 1, service, 0, 6, 0),
                        words(24, 1, 4, 0xf11e, 0, 0, 512)));
        link.send(PASSIVE, join(RpcCalls.inline(1, 3), RpcCalls.accepted(1), words(12, 1, 70, 0)));
        Command read = last(link.trace.analyse());
        assertThat(List.<Object>of(read.name, read.length, read.figures().status()))
                .containsExactly("NFS3 READ", length, status);
    }

    @Test
    void anRpcClientThatRulesOutRemoteInvalidationMustNotGetIt() {
        Dialogue link = Dialogue.over(Transport.ROCEV2)
                .connect(20049, 4, RpcCalls.privateData(false), RpcCalls.privateData(true));
        Storage.RPC.ask(link, 1);
        link.sendWithInvalidate(PASSIVE, Storage.key(1), RpcCalls.reply(1, 3, 0));
        assertThat(link.trace.analyse().rules()).containsExactly(KeyRule.INVALIDATION_NOT_AGREED);
    }

    @Test
    void aRefusedSmbDirectNegotiationIsAFailedLogin() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(445, 4, Dialogue.NOTHING, Dialogue.NOTHING);
        link.send(ACTIVE, SmbMessages.negotiateRequest());
        link.send(PASSIVE, SmbMessages.negotiateResponse(0, 0xc000_00bbL));
        assertThat(link.trace.analyse().only(SetupRule.LOGIN_FAILED).summary()).contains("STATUS_NOT_SUPPORTED");
    }

    @Test
    void aChainInFragmentsMayInvalidateTheKeyOfAnyOfItsRequests() {
        Dialogue link = Storage.SMB.open(Transport.ROCEV2);
        byte[] chain =
                join(SmbMessages.header(5, 1, 0, 0, 128).padTo(128).toArray(), SmbMessages.read(2, 0x100, 0, 512));
        link.send(ACTIVE, SmbMessages.data(8, chain.length - 150, Arrays.copyOf(chain, 150)));
        link.send(ACTIVE, SmbMessages.data(0, 0, Arrays.copyOfRange(chain, 150, chain.length)));
        link.write(PASSIVE, 0x100, 0, new byte[512]);
        link.sendWithInvalidate(
                PASSIVE,
                0x100,
                SmbMessages.data(
                        2,
                        0,
                        join(
                                SmbMessages.header(5, 1, 1, 0, 80).padTo(80).toArray(),
                                SmbMessages.response(SmbMessages.READ, 2, 0))));
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.commands)
                .extracting(command -> command.name + " " + command.rdmaBytes + " "
                        + command.figures().status())
                .containsExactly("CREATE 0 STATUS_SUCCESS", "READ 512 STATUS_SUCCESS");
        assertThat(outcome.findings).isEmpty();
    }

    @Test
    void interimResponsesNotificationsAndEncryptionAreInOrder() {
        Dialogue link = Storage.SMB.open(Transport.ROCEV2);
        link.send(
                ACTIVE,
                SmbMessages.data(8, 0, SmbMessages.header(10, 1, 0, 0, 0).toArray()));
        link.send(
                PASSIVE,
                SmbMessages.data(8, 0, SmbMessages.header(10, 1, 3, 0x103, 0).toArray()));
        link.send(PASSIVE, SmbMessages.data(0, 0, SmbMessages.response(18, -1, 0)));
        Storage.SMB.read(link, 2);
        link.send(
                ACTIVE,
                SmbMessages.data(
                        1, 0, new Bytes().number(0xfd53_4d42L, 4).padTo(200).toArray()));
        Storage.deliver(link, 2);
        link.disconnect();
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.findings).isEmpty();
        assertThat(outcome.commands)
                .extracting(command -> command.name + " " + command.figures().status())
                .containsExactly("LOCK null", "READ STATUS_SUCCESS");
        assertThat(outcome.onlyConnection().result().facts())
                .extracting(Fact::name)
                .contains("commands not followed");
    }

    @ParameterizedTest
    @EnumSource(names = {"ROCEV2", "IWARP"})
    void anIndirectSrpTableIsReadFromTheWire(Transport transport) {
        Dialogue link = Storage.SRP.open(transport);
        byte[] first = SrpMessages.descriptor(0x100, 0, 512);
        link.send(
                ACTIVE,
                SrpMessages.command(1, 2, 1)
                        .add(SrpMessages.descriptor(0x900, 0, 32))
                        .number(1024, 4)
                        .add(first)
                        .toArray());
        link.read(PASSIVE, 0x900, 0, join(first, SrpMessages.descriptor(0x200, 0, 512)));
        link.write(PASSIVE, 0x100, 0, new byte[512]);
        link.write(PASSIVE, 0x200, 1, new byte[512]);
        Outcome outcome = link.trace.analyse();
        assertThat(last(outcome).buffers).extracting(Buffer::key).containsExactly(0x100L, 0x900L, 0x200L);
        assertThat(outcome.only(KeyRule.KEY_OUT_OF_BOUNDS).summary()).contains("0x00000200");
    }

    @Test
    void anAbortedSrpCommandNeedsNoCompletion() {
        Dialogue link = Storage.SRP.open(Transport.ROCEV2);
        Storage.SRP.ask(link, 1);
        link.send(
                ACTIVE,
                new Bytes()
                        .number(1, 1)
                        .padTo(8)
                        .number(2, 8)
                        .padTo(30)
                        .number(1, 1)
                        .padTo(32)
                        .number(1, 8)
                        .padTo(48)
                        .toArray());
        link.send(
                PASSIVE,
                new Bytes()
                        .number(0xc1, 1)
                        .padTo(4)
                        .number(2, 4)
                        .number(2, 8)
                        .padTo(18)
                        .number(1, 1)
                        .padTo(32)
                        .number(4, 4)
                        .padTo(40)
                        .toArray());
        link.disconnect();
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.rules()).containsExactly(CommandRule.COMMAND_ABORTED);
        assertThat(outcome.commands)
                .extracting(command -> command.name + " " + command.figures().status())
                .containsExactly("READ(10) null", "ABORT TASK function complete");
    }

    /** Trace.analyse fails on any exception in the engine. */
    @ParameterizedTest
    @ValueSource(strings = {"rxe-nvme", "siw-nfs4", "rxe-srp", "public/roce/rxe-smb-direct-read-retry.pcap"})
    void damagedMessagesNeverBreakTheAnalysis(String name) {
        Trace whole = name.contains("/") ? Trace.of(Samples.external(name)) : Trace.sample(name);
        Random random = new Random(1);
        for (int round = 0; round < 60; round++) {
            Trace damaged = whole.keeping(frame -> true);
            for (Frame frame : damaged.frames()) {
                int start = name.startsWith("siw") ? 86 : 54;
                if (frame.number > 8 && frame.captured > start + 4 && random.nextInt(3) == 0) {
                    frame.bytes[frame.offset + start + random.nextInt(Math.min(160, frame.captured - start))] =
                            (byte) (random.nextBoolean() ? 0xff : random.nextInt(256));
                }
            }
            assertThat(damaged.analyse().commands).isNotEmpty();
        }
    }
}
