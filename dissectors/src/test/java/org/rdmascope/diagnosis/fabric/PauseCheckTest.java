package org.rdmascope.diagnosis.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.testing.Fabric.MICROSECOND;
import static org.rdmascope.testing.Trace.MILLISECOND;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Origin;
import org.rdmascope.testing.Bytes;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;

/** Synthetic PFC. A frame of 65,535 quanta lasts 336 us at 100 Gb/s. */
class PauseCheckTest {
    private static final long START = MILLISECOND;

    private final Fabric fabric = new Fabric();

    private Outcome at(long gigabits) {
        return fabric.trace().analyse(Options.DEFAULT.with(new FlowOptions(gigabits * 1_000_000_000, 0)));
    }

    private Long pausedNanos(int host) {
        return Fabric.results(fabric.trace(), FlowOptions.DEFAULT, FlowResult.class).stream()
                .filter(flow ->
                        flow.carriesData() && flow.id().from().toString().equals("192.0.2." + host))
                .findFirst()
                .orElseThrow()
                .pausedNanos();
    }

    @ParameterizedTest
    @CsvSource({"2, 150, 150 ms", "254, 600, 600 ms", "254, 3000, 3 s"})
    void aStormIsAnErrorThatNamesTheFlowItStopped(int port, long millis, String words) {
        fabric.flow(1, 2).steady(9, 4096, 100 * MICROSECOND);
        fabric.keepPaused(port, START, millis * MILLISECOND, 160 * MICROSECOND);
        fabric.pause(START + millis * MILLISECOND, port, 3, 0);
        Finding storm = fabric.analyse().only(FabricRule.PFC_STORM);
        assertThat(storm.severity()).isEqualTo(Severity.ERROR);
        assertThat(storm.summary())
                .contains("priority 3 for " + words, "1 flow from 192.0.2.1 to 192.0.2.2", "DSCP divided by 8");
        assertThat(pausedNanos(1)).isEqualTo(millis * MILLISECOND);
    }

    @Test
    void renewalsTooSlowForTheAssumedSpeedAreAStormOnlyOnASlowerLink() {
        fabric.flow(1, 2).steady(9, 4096, 100 * MICROSECOND);
        fabric.keepPaused(2, START, 500 * MILLISECOND, 670 * MICROSECOND);
        assertThat(at(25).only(FabricRule.PFC_STORM).confidence()).isEqualTo(Finding.Confidence.PROVEN);
        assertThat(at(0).only(FabricRule.PFC_STORM).summary()).contains("on a link of up to 50.1 Gb/s");
        assertThat(at(400).only(FabricRule.PAUSE_FRAMES).summary()).contains("12.5% of 501 ms", "at 400 Gb/s");
        assertThat(at(400).alarms()).isEmpty();
    }

    @Test
    void theInterfacesOwnSpeedIsTakenUnlessOneIsGiven() {
        fabric.pause(0, 2, 3, 1000);
        fabric.pause(MILLISECOND, 2, 3, 0);
        Trace trace = fabric.trace();
        Origin origin = new Origin("", 0, null, null, 10_000_000_000L, List.of(), List.of());
        trace.frames().forEach(frame -> frame.origin = origin);
        assertThat(trace.analyse().only(FabricRule.PAUSE_FRAMES).summary()).contains("51.2 us", "at 10 Gb/s");
        assertThat(trace.analyse(Options.DEFAULT.with(new FlowOptions(25_000_000_000L, 0)))
                        .only(FabricRule.PAUSE_FRAMES)
                        .summary())
                .contains("20.5 us");
        assertThat(fabric.analyse().only(FabricRule.PAUSE_FRAMES).summary()).contains("5.12 us", "an assumed 100 Gb/s");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, Fabric.SWITCH})
    void pausesThatRunOutWithTrafficBetweenThemAreNoStorm(int port) {
        fabric.flow(1, 2).steady(150, 1024, 2 * MILLISECOND);
        fabric.keepPaused(port, 100 * MICROSECOND, 300 * MILLISECOND, 2 * MILLISECOND);
        assertThat(fabric.analyse().alarms()).isEmpty();
    }

    /** In each millisecond the flow sends, is paused for a while, and may send once more at some time into the pause. */
    private void pausedEachMillisecond(int port, int priority, long pausedMicros, long duringMicros) {
        Fabric.Flow flow = fabric.flow(1, 2);
        for (long time = 0; time < 20 * MILLISECOND; time += MILLISECOND) {
            flow.at(time).write(1024);
            fabric.pause(time + 100 * MICROSECOND, port, priority, 0xffff);
            if (duringMicros > 0) {
                flow.at(time + (100 + duringMicros) * MICROSECOND).write(1024);
            }
            fabric.pause(time + (100 + pausedMicros) * MICROSECOND, port, priority, 0);
        }
    }

    @Test
    void pausedTimeIsTiedToTheDirectionAndPriorityThatWaited() {
        pausedEachMillisecond(2, 3, 100, 0);
        Fabric.Flow back = fabric.flow(2, 1);
        back.roce.trafficClass.put(Side.PASSIVE, 48 << 2);
        back.steady(400, 1024, 50 * MICROSECOND);
        Fabric.Flow other = fabric.flow(3, 2);
        other.roce.trafficClass.put(Side.ACTIVE, 0);
        other.steady(400, 1024, 50 * MICROSECOND);
        assertThat(List.of(pausedNanos(1), pausedNanos(2), pausedNanos(3))).containsExactly(2 * MILLISECOND, 0L, 0L);
    }

    @Test
    void aFlowThatHasFinishedIsNotHeldByLaterPauses() {
        pausedEachMillisecond(2, 3, 100, 0);
        fabric.flow(3, 2).steady(2, 1024, MILLISECOND);
        assertThat(pausedNanos(3)).isEqualTo(200 * MICROSECOND);
    }

    @ParameterizedTest
    @CsvSource({"100, INFO, 10.4%", "320, WARNING, 33%"})
    void aLargeShareOfPausesIsAWarning(long pausedMicros, Severity severity, String share) {
        pausedEachMillisecond(2, 3, pausedMicros, 0);
        Finding finding = fabric.analyse().only(FabricRule.PAUSE_FRAMES);
        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.summary()).contains(share + " of 19.").doesNotContain("Gb/s");
    }

    @ParameterizedTest
    @CsvSource({"2, 20, DSCP divided by 8", "2, 150, DSCP divided by 8", "254, 150, one of the two directions"})
    void aSenderThatGoesOnIsReported(int port, long duringMicros, String words) {
        pausedEachMillisecond(port, 3, 200, duringMicros);
        Finding finding = fabric.analyse().only(FabricRule.PAUSE_IGNORED);
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        assertThat(finding.summary()).contains("20 packets of 1 flow from 192.0.2.1", words);
    }

    @ParameterizedTest
    @CsvSource({"2, 3, 2", "2, 5, 150", "254, 5, 150"})
    void packetsAlreadyUnderWayOrOfAnotherPriorityAreNotReported(int port, int priority, long duringMicros) {
        pausedEachMillisecond(port, priority, 200, duringMicros);
        assertThat(fabric.analyse().rules()).containsExactly(FabricRule.PAUSE_FRAMES);
    }

    @Test
    void aVlanTagGivesThePriority() {
        pausedEachMillisecond(2, 5, 200, 150);
        Trace tagged = new Trace();
        for (Frame frame : fabric.trace().frames()) {
            byte[] plain = Arrays.copyOfRange(frame.bytes, frame.offset, frame.offset + frame.captured);
            Frame copy = frame.copy();
            if (plain[12] == 0x08) {
                copy.bytes = new Bytes()
                        .add(Arrays.copyOf(plain, 12))
                        .number(0x8100_a007L, 4)
                        .add(Arrays.copyOfRange(plain, 12, plain.length))
                        .toArray();
                copy.offset = 0;
                copy.captured = copy.bytes.length;
                copy.length = copy.bytes.length;
            }
            tagged.add(copy);
        }
        assertThat(tagged.analyse().only(FabricRule.PAUSE_IGNORED).summary()).contains("priority 5", "the VLAN tag's");
    }

    @Test
    void aStoppedFlowHasItsPausedTimeInEveryInterval() {
        fabric.flow(1, 2).steady(9, 4096, 100 * MICROSECOND);
        fabric.keepPaused(2, START, 2 * MILLISECOND, 300 * MICROSECOND);
        fabric.pause(START + 2 * MILLISECOND, 2, 3, 0);
        assertThat(Fabric.results(fabric.trace(), new FlowOptions(0, 100 * MICROSECOND), FlowResult.InInterval.class))
                .map(FlowResult.InInterval::flow)
                .filteredOn(flow -> flow.counts().packets() == 0)
                .hasSize(20)
                .allMatch(flow -> flow.pausedNanos() == 100 * MICROSECOND);
    }
}
