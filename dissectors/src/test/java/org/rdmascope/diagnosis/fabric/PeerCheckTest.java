package org.rdmascope.diagnosis.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.testing.Fabric.MICROSECOND;
import static org.rdmascope.testing.Trace.MILLISECOND;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.Outcome;
import org.rdmascope.text.Hex;

/** Synthetic flows against their peers: each cause at several sizes, and the healthy traffic that resembles it. */
class PeerCheckTest {
    private static final int SIZE = 4096;
    private static final int MESSAGES = 40;
    private static final long PERIOD = 100 * MICROSECOND;
    private static final int RECEIVER = 200;

    private final Fabric fabric = new Fabric();

    /** Returns the culprit's flow, which has sent nothing yet. */
    private Fabric.Flow incastExcept(int senders, int culprit) {
        IntStream.rangeClosed(1, senders)
                .filter(host -> host != culprit)
                .forEach(host -> fabric.flow(host, RECEIVER).steady(MESSAGES, SIZE, PERIOD));
        return fabric.flow(culprit, RECEIVER);
    }

    private void assertSlow(Severity severity, String... words) {
        Finding finding = fabric.analyse().only(FabricRule.SLOW_FLOW);
        assertThat(finding.summary()).contains(words);
        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.connection()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "8, 8", "33, 17", "128, 99"})
    void aMarkedFlowIsNamed(int senders, int culprit) {
        Fabric.Flow slow = incastExcept(senders, culprit);
        IntStream.range(0, 5).forEach(i -> slow.at(i * 8L * PERIOD).writeMarked(SIZE, true));
        assertSlow(Severity.WARNING, "from 192.0.2." + culprit + " to", "marked as congested");
    }

    @Test
    void beforeTheCongestedSwitchItsCnpsAreTheReason() {
        Fabric.Flow slow = incastExcept(8, 3);
        IntStream.range(0, 8)
                .forEach(i -> slow.at(i * 5L * PERIOD).write(SIZE).roce.notifyCongestion(Side.PASSIVE));
        assertSlow(Severity.WARNING, "from 192.0.2.3 to", "drew a CNP");
    }

    @Test
    void aFlowThatIsThrottledForPartOfItsTimeIsNamed() {
        Fabric.Flow slow = incastExcept(8, 3).steady(22, SIZE, PERIOD);
        slow.packetGap = 120 * MICROSECOND;
        IntStream.range(0, 3).forEach(i -> slow.writeMarked(SIZE, true));
        assertSlow(Severity.WARNING, "from 192.0.2.3 to", "marked as congested");
    }

    @Test
    void aFlowTooSlowToFinishManyMessagesIsNamed() {
        IntStream.rangeClosed(1, 4).forEach(host -> fabric.flow(host, RECEIVER).steady(20, 32_768, PERIOD));
        Fabric.Flow slow = fabric.flow(5, RECEIVER);
        slow.packetGap = 30 * MICROSECOND;
        slow.writeMarked(32_768, true).writeMarked(32_768, true);
        assertSlow(Severity.WARNING, "from 192.0.2.5 to", "marked as congested");
    }

    @Test
    void aFlowThatResendsIsNamed() {
        Fabric.Flow slow = incastExcept(8, 6).write(SIZE);
        IntStream.range(0, 5).forEach(i -> slow.writeTwice(SIZE, 7 * PERIOD, false));
        assertSlow(Severity.WARNING, "from 192.0.2.6 to", "were resent");
    }

    @Test
    void aPausedFlowIsNamed() {
        IntStream.rangeClosed(2, 6).forEach(host -> fabric.flow(1, host).steady(MESSAGES, SIZE, PERIOD));
        fabric.flow(1, 7).steady(12, SIZE, 330 * MICROSECOND);
        for (long step = 0; step < 12 * 330 * MICROSECOND; step += 330 * MICROSECOND) {
            fabric.pause(step + 20 * MICROSECOND, 7, 3, 0xffff);
            fabric.pause(step + 320 * MICROSECOND, 7, 3, 0);
        }
        assertSlow(Severity.WARNING, "to 192.0.2.7 ", "it was paused for");
    }

    @ParameterizedTest
    @CsvSource({"2, 0", "4, 3", "16, 9"})
    void oneQueuePairWithLateAcksIsNamed(int qps, int culprit) {
        for (int qp = 0; qp < qps; qp++) {
            Fabric.Flow flow = fabric.flow(1, 2);
            flow.answerDelay = (qp == culprit ? 300 : 12) * MICROSECOND;
            flow.steady(MESSAGES, SIZE, 5 * PERIOD);
        }
        assertSlow(Severity.WARNING, Hex.qp(0x40_0100 + culprit), "its ACKs come late, after 300 us against 12 us");
    }

    @Test
    void aSlowResponderOfReadsIsNamed() {
        for (int server = 2; server <= 7; server++) {
            Fabric.Flow flow = fabric.flow(1, server);
            flow.answerDelay = (server == 4 ? 900 : 10) * MICROSECOND;
            IntStream.range(0, server == 4 ? 5 : MESSAGES)
                    .forEach(i -> flow.at(i * PERIOD).read(SIZE));
        }
        assertSlow(Severity.WARNING, "from 192.0.2.4 to 192.0.2.1", "its READs are answered late");
    }

    @Test
    void anIdleSenderIsOnlyNoted() {
        incastExcept(8, 2).steady(5, SIZE, 8 * PERIOD);
        assertSlow(Severity.INFO, "from 192.0.2.2 to", "it was idle");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void anEvenLoadWithJitterAndMarksIsQuiet(int seed) {
        Random random = new Random(seed);
        for (int host = 1; host <= 8 * seed; host++) {
            Fabric.Flow flow = fabric.flow(host, RECEIVER);
            for (int i = 0; i < MESSAGES; i++) {
                flow.answerDelay = (5 + random.nextInt(random.nextInt(10) == 0 ? 300 : 30)) * MICROSECOND;
                flow.at(i * 2L * PERIOD + random.nextInt(2 * (int) PERIOD));
                if (random.nextInt(20) == 0) {
                    flow.writeMarked(SIZE, true);
                } else {
                    flow.write(SIZE);
                }
            }
        }
        assertThat(fabric.analyse().alarms()).isEmpty();
    }

    @Test
    void flowsWithOtherWorkOrAtOtherTimesAreNotCompared() {
        Fabric.Flow small = incastExcept(8, 1);
        IntStream.range(0, MESSAGES).forEach(i -> small.at(i * PERIOD).writeMarked(64, true));
        Fabric.Flow later = fabric.flow(9, RECEIVER);
        IntStream.range(0, 5)
                .forEach(i -> later.at(50 * MILLISECOND + i * 8L * PERIOD).writeMarked(SIZE, true));
        assertThat(fabric.analyse().rules()).doesNotContain(FabricRule.SLOW_FLOW);
    }

    @Test
    void aLightFlowIsNotSlowForTheMarksThatAllGet() {
        for (int host = 1; host <= 8; host++) {
            Fabric.Flow flow = fabric.flow(host, RECEIVER);
            int every = host == 1 ? 8 : 1;
            IntStream.range(0, MESSAGES / every)
                    .forEach(i -> flow.at(i * PERIOD * every).writeMarked(SIZE, true));
        }
        Outcome outcome = fabric.analyse();
        assertThat(outcome.alarms()).isEmpty();
        assertThat(outcome.only(FabricRule.INCAST).summary()).contains("8 hosts sent to 192.0.2.200");
    }

    @Test
    void anIncastWithLossIsAWarningAndOneWithoutCongestionIsNothing() {
        incastExcept(6, 6).steady(MESSAGES, SIZE, PERIOD);
        assertThat(fabric.analyse().findings).isEmpty();
        IntStream.rangeClosed(7, 10)
                .forEach(host -> fabric.flow(host, RECEIVER)
                        .steady(MESSAGES, SIZE, PERIOD)
                        .writeTwice(SIZE, 10 * MICROSECOND, false));
        assertThat(fabric.analyse().only(FabricRule.INCAST).severity()).isEqualTo(Severity.WARNING);
    }

    @Test
    void queuePairsOnOneSourcePortAreNoted() {
        IntStream.range(0, 6).forEach(qp -> fabric.flow(3, 4).steady(8, SIZE, PERIOD));
        assertThat(fabric.analyse().findings).isEmpty();
        IntStream.range(0, 6).forEach(qp -> fabric.flowOnOnePort(1, 2).steady(8, SIZE, PERIOD));
        assertThat(fabric.analyse().only(FabricRule.SHARED_SOURCE_PORT).summary())
                .contains("6 QPs from 192.0.2.1", "49408");
    }
}
