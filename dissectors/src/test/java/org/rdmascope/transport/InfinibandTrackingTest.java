package org.rdmascope.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.Dialogue.NOTHING;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Trace;
import org.rdmascope.transport.event.Connection;

/** Connections and operations from synthetic RoCEv2. */
class InfinibandTrackingTest {
    private static final long KEY = 0x1501;
    private final Trace trace = new Trace();
    private final RoceDialogue roce = new RoceDialogue(trace);

    @Test
    void aMessageThatCrossesThePsnWrapIsOneOperation() {
        roce.psn.put(ACTIVE, 0xff_fffe);
        roce.connect(4);
        roce.write(ACTIVE, KEY, 0, new byte[4000]);
        roce.read(ACTIVE, KEY, 0, new byte[2000]);
        Outcome outcome = trace.analyse();
        assertThat(outcome.operations)
                .extracting(row -> row.length, row -> row.status)
                .containsExactly(tuple(4000L, Status.OK), tuple(2000L, Status.OK));
        assertThat(outcome.findings).isEmpty();
    }

    @Test
    void oneAckAnswersEverythingBeforeIt() {
        roce.connect(4).acknowledging = false;
        IntStream.range(0, 4).forEach(i -> roce.send(ACTIVE, new byte[8]));
        long ack = roce.acknowledge(PASSIVE, 0x1f, roce.psn.get(ACTIVE) - 2);
        assertThat(trace.analyse().operations)
                .extracting(row -> row.status, row -> row.responseFrame)
                .containsExactly(
                        tuple(Status.OK, ack), tuple(Status.OK, ack), tuple(Status.OK, ack), tuple(Status.UNKNOWN, 0L));
    }

    @ParameterizedTest(name = "the capture holds the lost packet: {0}")
    @ValueSource(booleans = {true, false})
    void goBackNRepeatsNoOperation(boolean lostAfterTap) {
        roce.connect(4).send(ACTIVE, new byte[1]);
        roce.acknowledging = false;
        int first = roce.psn.get(ACTIVE);
        roce.write(ACTIVE, KEY, 0, new byte[3000]);
        roce.send(ACTIVE, new byte[100]);
        roce.acknowledge(PASSIVE, 0x60, first + 1);
        LongStream.of(7, 8, 9).forEach(trace::repeat);
        roce.acknowledge(PASSIVE, 0x1f, first + 3);
        Outcome outcome = (lostAfterTap ? trace : trace.without(7)).analyse();
        assertThat(outcome.operations)
                .extracting(row -> row.length, row -> row.status)
                .containsExactly(tuple(1L, Status.OK), tuple(3000L, Status.OK), tuple(100L, Status.OK));
        assertThat(outcome.rules()).containsExactly(DeliveryRule.PACKET_LOSS);
        assertThat(outcome.findings.get(0).cost().packets()).isEqualTo(3);
        assertThat(outcome.findings.get(0).cost().bytes()).isEqualTo(3000 - 1024 + 100);
    }

    @ParameterizedTest(name = "packet {0} of the WRITE is lost")
    @ValueSource(ints = {1, 2})
    void aLossBeforeAnyResponseRepeatsNoOperationEither(int lost) {
        roce.connect(4).acknowledging = false;
        int first = roce.psn.get(ACTIVE);
        roce.write(ACTIVE, KEY, 0, new byte[3000]);
        roce.send(ACTIVE, new byte[100]);
        roce.acknowledge(PASSIVE, 0x60, first + lost);
        LongStream.rangeClosed(4L + lost, 7).forEach(trace::repeat);
        roce.acknowledge(PASSIVE, 0x1f, first + 3);
        assertThat(trace.without(4L + lost).analyse().operations)
                .extracting(row -> row.length, row -> row.status)
                .containsExactly(tuple(3000L, Status.OK), tuple(100L, Status.OK));
    }

    @Test
    void anAckForTheLastPacketsShowsThatTheCaptureMissedThem() {
        roce.connect(4).write(ACTIVE, KEY, 0, new byte[3000]);
        assertThat(trace.without(5, 6).analyse().only(CaptureRule.CAPTURE_LOSS).count())
                .isEqualTo(2);
        assertThat(trace.without(4, 5, 6)
                        .analyse()
                        .only(CaptureRule.CAPTURE_LOSS)
                        .count())
                .isEqualTo(3);
    }

    @Test
    void aResumedReadIsTheSameReadAndTheSameSlot() {
        roce.connect(1);
        int first = roce.psn.get(ACTIVE);
        roce.read(ACTIVE, KEY, 0, new byte[4096]);
        trace.pause(5 * Trace.MILLISECOND);
        roce.packet(ACTIVE, RoceDialogue.READ_REQUEST, first + 1, RoceDialogue.reth(KEY, 1024, 3072));
        roce.respond(PASSIVE, first + 1, new byte[3072]);
        Outcome outcome = trace.without(6).analyse();
        assertThat(outcome.operations)
                .extracting(row -> row.length, row -> row.status)
                .containsExactly(tuple(4096L, Status.OK));
        assertThat(outcome.onlyConnection().result().reads().active().peak()).isEqualTo(1);
        assertThat(outcome.rules()).containsExactly(DeliveryRule.PACKET_LOSS);
    }

    @Test
    void queuePairsWithNoSetUpArePairedByTheirPsns() {
        List<RoceDialogue> pairs = IntStream.range(0, 8)
                .mapToObj(i -> new RoceDialogue(trace, 1, 2, 0x100 + i, 0x207 - i))
                .toList();
        IntStream.range(0, 4).forEach(round -> pairs.forEach(pair -> pair.write(ACTIVE, KEY, 0, new byte[64])));
        Outcome outcome = trace.analyse();
        assertThat(outcome.connections).hasSize(8).allSatisfy(row -> {
            assertThat(row.connection().setup).isEqualTo(Setup.INFERRED);
            assertThat(row.connection().active.qp + row.connection().passive.qp).isEqualTo(0x307);
        });
        assertThat(outcome.operations).hasSize(32).allMatch(row -> row.status == Status.OK);
    }

    @Test
    void queuePairsThatStartAtTheSamePsnArePairedOnceTheyDiffer() {
        RoceDialogue other = new RoceDialogue(trace, 1, 2, 0x12, 0x23);
        for (RoceDialogue pair : List.of(roce, other)) {
            pair.psn.put(ACTIVE, 0);
            pair.acknowledging = false;
            pair.send(ACTIVE, new byte[8]);
        }
        other.acknowledge(PASSIVE, 0x1f, 0);
        roce.acknowledge(PASSIVE, 0x1f, 0);
        roce.acknowledging = true;
        roce.send(ACTIVE, new byte[8]);
        assertThat(trace.analyse().connections)
                .extracting(row -> row.connection().active.qp, row -> row.connection().passive.qp)
                .containsExactly(tuple(0x11, 0x22), tuple(0x12, 0x23));
    }

    @ParameterizedTest(name = "with set-up: {0}")
    @ValueSource(booleans = {true, false})
    void bothEndsMayHaveTheSameQpNumber(boolean withSetup) {
        RoceDialogue twins = new RoceDialogue(trace, 1, 2, 0x11, 0x11);
        if (withSetup) {
            twins.connect(4);
        }
        for (Side side : List.of(ACTIVE, PASSIVE, ACTIVE, PASSIVE)) {
            twins.send(side, new byte[8]);
        }
        Outcome outcome = trace.analyse();
        assertThat(outcome.connections).hasSize(1);
        assertThat(outcome.operations).extracting(row -> row.from).containsExactly(ACTIVE, PASSIVE, ACTIVE, PASSIVE);
        assertThat(outcome.findings).isEmpty();
    }

    @ParameterizedTest(name = "the disconnect was captured: {0}")
    @ValueSource(booleans = {true, false})
    void reusedQpNumbersMakeANewConnection(boolean disconnected) {
        for (int life = 0; life < 2; life++) {
            roce.psn.put(ACTIVE, 5000 - 3000 * life);
            roce.psn.put(PASSIVE, 100 + life);
            roce.connect(4).send(ACTIVE, new byte[8]);
            if (disconnected) {
                roce.disconnect();
            }
        }
        Outcome outcome = trace.analyse();
        assertThat(outcome.operations)
                .extracting(row -> row.connection.id, row -> row.status)
                .containsExactly(tuple(1, Status.OK), tuple(2, Status.OK));
        assertThat(outcome.findings).isEmpty();
    }

    @Test
    void crossedDisconnectsCloseOneConnection() {
        roce.connect(4);
        roce.disconnectRequest(PASSIVE);
        roce.disconnectRequest(ACTIVE);
        roce.disconnectReply(ACTIVE);
        roce.disconnectReply(PASSIVE);
        Connection connection = trace.analyse().onlyConnection().connection();
        assertThat(connection.state).isEqualTo(ConnectionState.CLOSED);
        assertThat(connection.crossedDisconnects).isTrue();
        assertThat(connection.ending.by()).isEqualTo(PASSIVE);
    }

    @Test
    void repeatedSetUpMessagesBelongToOneRow() {
        long request = roce.request(7471, 4, 4, NOTHING);
        trace.pause(Trace.SECOND);
        trace.repeat(request);
        trace.repeat(roce.reply(4, 4, NOTHING));
        roce.readyToUse();
        Connection connection = trace.analyse().onlyConnection().connection();
        assertThat(connection.requests().count()).isEqualTo(2);
        assertThat(connection.passive.port).isEqualTo(7471);
    }

    @Test
    void unreliableMessagesHaveNoKnownFate() {
        roce.packet(ACTIVE, 0x20, 7, new byte[1024]);
        roce.packet(ACTIVE, 0x22, 8, new byte[10]);
        roce.packet(
                ACTIVE,
                0x64,
                0,
                new Bytes().number(0x1234, 4).number(0x55, 4).zeros(32).toArray());
        assertThat(trace.analyse().operations)
                .extracting(row -> row.connection.service, row -> row.length, row -> row.status)
                .containsExactly(tuple(Service.UC, 1034L, Status.UNKNOWN), tuple(Service.UD, 32L, Status.UNKNOWN));
    }

    @Test
    void xrcRequestsAreReadPastTheirExtraHeader() {
        for (int psn = 7; psn < 9; psn++) {
            roce.packet(
                    ACTIVE,
                    0xaa,
                    psn,
                    new Bytes()
                            .number(0x99, 4)
                            .add(RoceDialogue.reth(KEY, 0x40, 8))
                            .zeros(8)
                            .toArray());
            roce.packet(PASSIVE, 0xb1, psn, Bytes.ofHex("1f000000"));
        }
        assertThat(trace.analyse().operations)
                .extracting(row -> row.connection.service, row -> row.key, row -> row.status)
                .containsExactly(tuple(Service.XRC, KEY, Status.OK), tuple(Service.XRC, KEY, Status.OK));
    }

    @Test
    void flushAndAtomicWriteAreAnsweredLikeReads() {
        roce.connect(4);
        int flush = roce.take(ACTIVE, 0);
        roce.packet(
                ACTIVE,
                0x1c,
                flush,
                new Bytes().number(2, 4).add(RoceDialogue.reth(KEY, 0x40, 4096)).toArray());
        roce.respond(PASSIVE, flush, NOTHING);
        int write = roce.take(ACTIVE, 0);
        roce.packet(
                ACTIVE,
                0x1d,
                write,
                new Bytes().add(RoceDialogue.reth(KEY, 0x40, 8)).zeros(8).toArray());
        roce.respond(PASSIVE, write, NOTHING);
        Outcome outcome = trace.analyse();
        assertThat(outcome.operations)
                .extracting(row -> row.kind.word(), row -> row.key, row -> row.status)
                .containsExactly(tuple("flush", KEY, Status.OK), tuple("atomic-write", KEY, Status.OK));
        assertThat(outcome.findings).isEmpty();
    }
}
