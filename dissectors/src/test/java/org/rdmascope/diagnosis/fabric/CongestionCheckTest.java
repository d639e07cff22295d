package org.rdmascope.diagnosis.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.testing.Fabric.MICROSECOND;
import static org.rdmascope.testing.Trace.MILLISECOND;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.source.Frame;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;

/** Synthetic marks, CNPs, trimming and changes of class. */
class CongestionCheckTest {
    private final Fabric fabric = new Fabric();
    private final Fabric.Flow flow = fabric.flow(1, 2).steady(4, 4096, 20 * MICROSECOND);

    @Test
    void aCnpWithANakIsNotAMissingMark() {
        flow.writeTwice(4096, 50 * MICROSECOND, true);
        assertThat(fabric.analyse().rules())
                .contains(FabricRule.CNP_WITH_NAK)
                .doesNotContain(FabricRule.CNP_WITHOUT_CE);
        flow.at(MILLISECOND).roce.notifyCongestion(Side.PASSIVE);
        assertThat(fabric.analyse().only(FabricRule.CNP_WITHOUT_CE).summary())
                .contains("2 CNPs", "1 of them together with a NAK");
    }

    @Test
    void aCnpForAnotherQueuePairOfTheHostAnswersTheMarks() {
        IntStream.range(0, 4).forEach(i -> flow.writeMarked(4096, false));
        assertThat(fabric.analyse().only(FabricRule.CE_WITHOUT_CNP).severity()).isEqualTo(Severity.WARNING);
        fabric.flow(1, 2).steady(4, 4096, 20 * MICROSECOND).roce.notifyCongestion(Side.PASSIVE);
        assertThat(fabric.analyse().rules()).containsOnly(FabricRule.CONGESTION);
    }

    @ParameterizedTest
    @CsvSource({
        "0, WARNING, DSCP 0 (not ECN-capable)",
        "104, WARNING, DSCP 26 (not ECN-capable)",
        "34, WARNING, DSCP 8 (ECN-capable)",
        "98, INFO, DSCP 24 (ECN-capable)"
    })
    void aChangeOfClassIsReported(int trafficClass, Severity severity, String after) {
        flow.roce.trafficClass.put(Side.ACTIVE, trafficClass);
        flow.write(4096);
        Finding finding = fabric.analyse().only(FabricRule.TRAFFIC_CLASS_CHANGED);
        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.summary()).contains("from DSCP 26 (ECN-capable) to " + after + " in frame 21");
    }

    @Test
    void marksAndAcksOfAnotherClassAreNoChange() {
        flow.roce.trafficClass.put(Side.PASSIVE, 48 << 2);
        flow.writeMarked(4096, true).write(4096);
        assertThat(fabric.analyse().rules()).containsExactly(FabricRule.CONGESTION);
    }

    /** Frame 22 is cut to 256 bytes and gets DSCP 9, and the message is sent again. */
    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, false"})
    void aTrimmedPacketIsCongestionWhicheverLengthsTheSwitchRewrites(boolean ipLength, boolean udpLength) {
        flow.writeTwice(4096, 50 * MICROSECOND, false);
        Trace trace = fabric.trace();
        Frame cut = trace.frames().get(21);
        cut.captured = 256;
        cut.length = 256;
        ByteBuffer bytes = ByteBuffer.wrap(cut.bytes).put(cut.offset + 15, (byte) (9 << 2 | 2));
        if (ipLength) {
            bytes.putShort(cut.offset + 16, (short) (256 - 14));
        }
        if (udpLength) {
            bytes.putShort(cut.offset + 38, (short) (256 - 34));
        }
        Outcome outcome = trace.analyse();
        assertThat(outcome.only(FabricRule.PACKETS_TRIMMED).frames()).containsExactly(22L);
        assertThat(outcome.findings)
                .extracting(finding -> finding.rule().id())
                .doesNotContain("bad-crc", "traffic-class-changed");
    }

    @Test
    void aSnapLengthIsNoTrimming() {
        assertThat(fabric.trace().snapped(256).analyse().alarms()).isEmpty();
    }

    @Test
    void ultraEthernetIsNamedInPlaceOfNoRdma() {
        Trace trace = fabric.trace();
        trace.frames().forEach(frame -> ByteBuffer.wrap(frame.bytes).putShort(frame.offset + 36, (short) 4793));
        assertThat(trace.analyse().rules()).containsExactly(FabricRule.ULTRA_ETHERNET);
    }
}
