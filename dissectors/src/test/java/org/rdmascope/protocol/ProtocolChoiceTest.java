package org.rdmascope.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.analysis.Closed;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.SetupRule;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.NvmeMessages;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.RpcCalls;
import org.rdmascope.testing.SrpMessages;
import org.rdmascope.testing.Storage;
import org.rdmascope.testing.Trace;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Endpoint;

/** Which protocol a synthetic connection is given, and how its rejection reads. */
class ProtocolChoiceTest {
    @ParameterizedTest
    @EnumSource(Storage.class)
    void onAnUnusualPortTheMessagesDecide(Storage storage) {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        for (int tag = 1; tag <= 3; tag++) {
            storage.read(link, tag);
        }
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.onlyConnection().result().protocolName()).isEqualTo(storage.protocol);
        assertThat(outcome.onlyConnection().result().protocol().basis()).isEqualTo(ConnectionResult.Basis.PROBE);
        assertThat(outcome.commands)
                .hasSize(3)
                .allMatch(command -> command.status.succeeded() && command.rdmaBytes == Storage.LENGTH);
    }

    @ParameterizedTest
    @EnumSource(Storage.class)
    void theUserHasTheFirstWord(Storage storage) {
        Dialogue link = storage.open(Transport.IWARP);
        storage.read(link, 1);
        assertThat(link.trace
                        .analyse(forcing(storage.port, storage.protocol))
                        .onlyConnection()
                        .result()
                        .protocol()
                        .basis())
                .isEqualTo(ConnectionResult.Basis.USER);
        assertThat(link.trace.analyse(forcing(0, "none")).commands).isEmpty();
    }

    /** The gate does not even ask them about such a request. */
    @ParameterizedTest
    @ValueSource(ints = {0, 4, 56, 92, 512})
    void noProtocolClaimsZerosOnAPortThatIsNotItsOwn(int size) {
        Connection connection =
                new Connection(1, Transport.ROCEV2, Service.RC, Setup.CM, Address.NONE, Address.NONE, Moment.NONE);
        Payload zeros = new Payload(new byte[size], 0, size, size, 1, 0, null);
        FrameNotes notes = new FrameNotes(false, null);
        for (Protocol protocol : Protocols.ALL) {
            assertThat(IntStream.rangeClosed(Endpoint.UNKNOWN, 0xffff).filter(port -> {
                        connection.passive.port = port;
                        return protocol.claims(connection, notes.probe(zeros));
                    }))
                    .as(protocol.name())
                    .isSubsetOf(protocol.ports());
        }
    }

    private static Options forcing(int port, String protocol) {
        return new Options(Set.of(), Map.of(port, protocol), true, true);
    }

    /** Messages as rping, perftest and NCCL send them: 16 bytes both ways, one byte repeated, or anything. */
    @ParameterizedTest
    @ValueSource(ints = {445, 987, 3260, 4420, 5445, 7471, 18634, 20049})
    void otherTrafficIsNotMistakenEvenOnAStoragePort(int port) {
        Random random = new Random(port);
        for (int size : new int[] {2, 16, 20, 32, 36, 48, 64, 76, 1024}) {
            for (int fill : new int[] {-1, 0, 1, 2, 0x10, 0x40, 0xc1}) {
                Dialogue link = Dialogue.over(Transport.ROCEV2).connect(port, 1, Dialogue.NOTHING, Dialogue.NOTHING);
                for (int i = 0; i < 8; i++) {
                    byte[] message = new byte[size];
                    if (fill < 0) {
                        random.nextBytes(message);
                    } else {
                        Arrays.fill(message, (byte) fill);
                    }
                    link.send(i % 2 == 0 ? ACTIVE : PASSIVE, message);
                }
                assertThat(link.trace.analyse().onlyConnection().result().protocol())
                        .as("%d bytes of %d", size, fill)
                        .isNull();
            }
        }
    }

    static Stream<Arguments> rejections() {
        byte[] rds = new Bytes().zeros(8).number(0x0401, 2).padTo(28).toArray();
        byte[] lustre = new Bytes()
                .littleEndian(0x0be9_1b91L, 4)
                .littleEndian(0x12, 2)
                .number(0xc0, 1)
                .padTo(56)
                .toArray();
        return Stream.of(
                Arguments.of(
                        4420,
                        NvmeMessages.request(200, 32),
                        Bytes.ofHex("0000 0300"),
                        "NVMe-oF status invalid queue id"),
                Arguments.of(
                        4421, NvmeMessages.request(1, 32), Bytes.ofHex("0000 0600"), "NVMe-oF status no resources"),
                Arguments.of(
                        5555,
                        SrpMessages.login(),
                        Bytes.ofHex("c2000000 00010006 0000000000000000"),
                        "SRP reason channel limit reached"),
                Arguments.of(18634, rds, Bytes.ofHex("01000000"), "RDS reason incompatible version"),
                Arguments.of(18634, rds, Bytes.ofHex("00000001"), "RDS reason incompatible version"),
                Arguments.of(
                        987,
                        lustre,
                        Bytes.ofHex("911be90b 1200 07 00 0000000000000000 0800 0001 00100000"),
                        "the queue depths do not match, it would accept version 0x12, queue depth 8, 256 fragments"),
                Arguments.of(
                        987, lustre, Bytes.ofHex("0be91b91 0012 05 00 0000000000000000"), "Lustre reason stale peer"));
    }

    @ParameterizedTest
    @MethodSource("rejections")
    void aRejectionReadsInWords(int port, byte[] request, byte[] rejection, String words) {
        RoceDialogue link = new RoceDialogue(new Trace());
        link.request(port, 4, 4, request);
        link.reject(PASSIVE, 28, rejection);
        assertThat(link.trace.analyse().only(SetupRule.CONNECT_REJECTED).summary())
                .contains(words);
    }

    @Test
    void srpLogsInOverTheBareConnectionManagerToo() {
        RoceDialogue link = new RoceDialogue(new Trace());
        byte[] login = new Bytes()
                .padTo(16)
                .number(260, 4)
                .padTo(24)
                .number(6, 2)
                .padTo(48)
                .number(0xabcd, 2)
                .padTo(92)
                .toArray();
        link.cm(
                ACTIVE,
                0x10,
                new Bytes()
                        .number(1, 4)
                        .padTo(8)
                        .number(0x0002_c903_0000_0001L, 8)
                        .padTo(32)
                        .number(0x11, 3)
                        .padTo(140)
                        .add(login));
        Closed report = link.trace.analyse().onlyConnection();
        assertThat(report.result().protocolName()).isEqualTo("srp");
        assertThat(report.result().facts())
                .contains(new Fact(Fact.Topic.LOGIN, "target port", "abcd" + "0".repeat(28)));
    }

    @Test
    void aCallbackDoesNotSpoilTheProbe() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        link.send(
                PASSIVE,
                RpcCalls.join(
                        RpcCalls.inline(1, 1),
                        RpcCalls.call(1, 0x4000_0000, 1, 1),
                        RpcCalls.words(0, 1, 0, 2, 11, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4)));
        link.send(ACTIVE, RpcCalls.join(RpcCalls.inline(1, 1), RpcCalls.accepted(1), RpcCalls.words(0)));
        Storage.RPC.read(link, 1);
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.onlyConnection().result().protocol().initiator()).isEqualTo(ACTIVE);
        assertThat(outcome.commands)
                .extracting(command -> command.name + " " + command.figures().status())
                .containsExactly("NFS4 CB_RECALL NFS4_OK", "NFS3 READ NFS3_OK");
    }
}
