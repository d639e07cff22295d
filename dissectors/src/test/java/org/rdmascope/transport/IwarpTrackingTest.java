package org.rdmascope.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.model.Side.ACTIVE;
import static org.rdmascope.model.Side.PASSIVE;
import static org.rdmascope.testing.Dialogue.NOTHING;
import static org.rdmascope.testing.IwarpDialogue.*;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Finding;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.KeyRule;
import org.rdmascope.source.LinkType;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.IwarpDialogue;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** Framing and operations from synthetic iWARP, and the quirks of real siw captures. */
class IwarpTrackingTest {
    private static final long KEY = 0x1501;
    private static final List<String> WORK = List.of("send 100 OK", "write 3001 OK", "read 2500 OK", "send 7 OK");

    private static IwarpDialogue connected(int port, boolean markers, int segmentSize) {
        IwarpDialogue iwarp = new IwarpDialogue(new Trace()).openTcp(port);
        iwarp.segmentSize = segmentSize;
        for (Side side : Side.values()) {
            iwarp.startFrame(side, CRC | ENHANCED | (markers ? MARKERS : 0), 2, depths(4, 4));
        }
        return iwarp;
    }

    private static IwarpDialogue work(IwarpDialogue iwarp) {
        iwarp.send(ACTIVE, new byte[100]);
        iwarp.write(ACTIVE, KEY, 0x1000, new byte[3001]);
        iwarp.read(ACTIVE, KEY, 0x1000, new byte[2500]);
        iwarp.send(PASSIVE, new byte[7]);
        return iwarp;
    }

    private static List<String> operations(Outcome outcome) {
        return outcome.operations.stream()
                .map(row -> row.kind.word() + " " + row.length + " " + row.status)
                .toList();
    }

    @Property(tries = 60, seed = "1")
    void fpdusMayBeSplitAnywhere(@ForAll @IntRange(min = 1, max = 700) int segmentSize, @ForAll boolean markers) {
        Outcome outcome = work(connected(7471, markers, segmentSize)).trace.analyse();
        assertThat(operations(outcome)).isEqualTo(WORK);
        assertThat(outcome.findings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 3260, 4420, 5445})
    void iwarpIsFoundOnAnyPort(int port) {
        assertThat(operations(work(connected(port, false, 1448)).trace.analyse()))
                .isEqualTo(WORK);
    }

    @Test
    void mpaMayFollowPlainTcpTraffic() {
        IwarpDialogue iwarp = new IwarpDialogue(new Trace()).openTcp(7471);
        for (Side side : Side.values()) {
            iwarp.bytes(side, new byte[48]);
        }
        for (Side side : Side.values()) {
            iwarp.startFrame(side, CRC, 1, NOTHING);
        }
        assertThat(operations(work(iwarp).trace.analyse())).isEqualTo(WORK);
    }

    @Test
    void otherTcpTrafficIsNotTakenForIwarp() {
        IwarpDialogue tcp = new IwarpDialogue(new Trace()).openTcp(443);
        byte[] noise = new byte[200_000];
        new Random(1).nextBytes(noise);
        tcp.bytes(ACTIVE, noise);
        tcp.bytes(PASSIVE, new byte[20_000]);
        assertThat(tcp.trace.keeping(frame -> frame > 3).analyse().rules()).containsExactly(CaptureRule.NO_RDMA);
    }

    @Test
    void segmentsInTheWrongOrderAreSorted() {
        Outcome outcome = work(connected(7471, false, 500)).trace.swapping(10).analyse();
        assertThat(operations(outcome)).isEqualTo(WORK);
        assertThat(outcome.rules()).containsExactly(DeliveryRule.PACKET_REORDERING);
    }

    @Test
    void aQuickRetransmissionIsToldFromACopyByItsIpIdentification() {
        IwarpDialogue iwarp = connected(7471, false, 500);
        iwarp.acknowledging = false;
        iwarp.write(ACTIVE, KEY, 0x1000, new byte[3001]);
        byte[] last = iwarp.trace.frames().get((int) iwarp.trace.last() - 1).bytes;
        byte[] resent = iwarp.trace.frames().get(7).bytes.clone();
        resent[19] = (byte) (last[19] + 1);
        long frame = iwarp.trace.add(LinkType.ETHERNET, resent);
        iwarp.control(PASSIVE, 0);
        assertThat(iwarp.trace.analyse().only(DeliveryRule.PACKET_LOSS).frames())
                .startsWith(frame);
    }

    @Test
    void segmentsThatAllArrivedTwiceWereNotLostHoweverLateTheAnswer() {
        IwarpDialogue iwarp = connected(7471, false, 500);
        iwarp.acknowledging = false;
        iwarp.send(ACTIVE, new byte[8]);
        for (int round = 0; round < 2; round++) {
            iwarp.trace.pause(230 * Trace.MILLISECOND);
            iwarp.trace.repeat(6);
            iwarp.control(PASSIVE, 0);
        }
        iwarp.reportDuplicate(PASSIVE, 32);
        assertThat(iwarp.trace.analyse().rules()).containsExactly(DeliveryRule.PACKET_LOSS);
        iwarp.reportDuplicate(PASSIVE, 32);
        assertThat(iwarp.trace.analyse().rules()).containsExactly(DeliveryRule.NEEDLESS_RETRANSMISSION);
    }

    @Test
    void aRetransmissionFillsItsHole() {
        IwarpDialogue iwarp = connected(7471, false, 500);
        iwarp.acknowledging = false;
        iwarp.write(ACTIVE, KEY, 0x1000, new byte[3001]);
        iwarp.trace.pause(250 * Trace.MILLISECOND);
        iwarp.trace.repeat(8);
        iwarp.control(PASSIVE, 0);
        Outcome outcome = iwarp.trace.without(8).analyse();
        assertThat(operations(outcome)).containsExactly("write 3001 OK");
        assertThat(outcome.rules()).containsExactly(DeliveryRule.PACKET_LOSS);
    }

    @ParameterizedTest(name = "markers: {0}")
    @ValueSource(booleans = {false, true})
    void framingIsFoundAgainAfterAGap(boolean markers) {
        Outcome outcome =
                work(work(connected(7471, markers, 300))).trace.without(8, 9).analyse();
        assertThat(operations(outcome)).endsWith(WORK.toArray(String[]::new));
        assertThat(outcome.rules()).containsExactly(CaptureRule.CAPTURE_LOSS);
    }

    @ParameterizedTest(name = "markers: {0}")
    @ValueSource(booleans = {false, true})
    void framingIsFoundWhenTheCaptureStartsInsideAnFpdu(boolean markers) {
        Outcome outcome = work(work(connected(7471, markers, 300)))
                .trace
                .keeping(frame -> frame > 9)
                .analyse();
        assertThat(outcome.onlyConnection().connection().setup).isEqualTo(Setup.INFERRED);
        assertThat(operations(outcome)).endsWith(WORK.toArray(String[]::new));
        assertThat(outcome.alarms()).isEmpty();
    }

    @Test
    void atomicsAndImmediateData() {
        IwarpDialogue iwarp = connected(7471, false, 1448);
        for (int atomicOpcode : new int[] {0, 2}) {
            iwarp.untagged(
                    ACTIVE,
                    0xa,
                    1,
                    new Bytes()
                            .number(atomicOpcode, 4)
                            .number(9, 4)
                            .number(KEY, 4)
                            .number(0x40, 8)
                            .zeros(32));
            iwarp.untagged(PASSIVE, 0xb, 3, new Bytes().number(9, 4).zeros(8));
        }
        iwarp.untagged(ACTIVE, 0x8, 0, new Bytes().number(0x1122_3344_5566_7788L, 8));
        iwarp.control(PASSIVE, 0);
        Outcome outcome = iwarp.trace.analyse();
        assertThat(operations(outcome)).containsExactly("fetch-add 8 OK", "compare-swap 8 OK", "send 0 OK");
        assertThat(outcome.operations.get(0).key).isEqualTo(KEY);
        assertThat(outcome.operations.get(2).immediate).isEqualTo(0x1122_3344_5566_7788L);
    }

    @Test
    void aTerminateFailsTheOperationThatItQuotesAndNoOther() {
        IwarpDialogue iwarp = connected(7471, false, 1448);
        iwarp.write(ACTIVE, KEY, 0x1000, new byte[8]);
        iwarp.write(ACTIVE, KEY, 0x9000, new byte[8]);
        iwarp.write(ACTIVE, KEY, 0x2000, new byte[8]);
        iwarp.untagged(
                PASSIVE,
                7,
                2,
                new Bytes()
                        .add(Bytes.ofHex("1101 c000 0016 c140"))
                        .number(KEY, 4)
                        .number(0x9000, 8));
        assertThat(iwarp.trace.analyse().operations)
                .extracting(row -> row.status)
                .containsExactly(Status.OK, Status.FAILED, Status.UNANSWERED);
    }

    @ParameterizedTest
    @CsvSource({"siw-fault-bounds-write, Terminate 1/1/1, 19", "siw-fault-invalidated, Terminate 0/1/0, 17"})
    void siwsTerminateIsReadAsSiwMeantIt(String sample, String signal, long frame) {
        Finding finding = Trace.sample(sample).analyse().only(KeyRule.REMOTE_ACCESS_ERROR);
        assertThat(finding.summary()).contains(signal);
        assertThat(finding.frames()).endsWith(frame);
    }

    @Test
    void responsesAnswerInOrderEvenIfTheRequestsAreGarbled() {
        // This sender wrote its Read Requests in the wrong byte order.
        assertThat(Trace.of(Samples.external("public/iwarp/wiki-read.pcap")).analyse().operations)
                .hasSize(5)
                .allMatch(row -> row.status == Status.OK);
    }

    @Test
    void markersThatDriftAreReportedAndTheRunGoesOn() {
        // This sender puts its markers 512 and 516 bytes apart in turn.
        Outcome outcome = Trace.of(Samples.external("public/iwarp/wiki-long-run-markers.pcap"))
                .analyse();
        assertThat(outcome.rules()).containsOnly(CaptureRule.MALFORMED_PACKET);
        assertThat(outcome.operations).last().extracting(row -> row.firstFrame).isEqualTo(83L);
    }

    @Test
    void aTailLossProbeAndAResetAfterAnOrderlyCloseAreNoFaults() {
        Outcome outcome = Trace.of(Samples.external("lab/siw-iser-tgt.pcap")).analyse();
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.only(DeliveryRule.NEEDLESS_RETRANSMISSION).frames()).startsWith(211L);
        assertThat(outcome.connections).allMatch(row -> row.connection().state == ConnectionState.CLOSED);
    }
}
