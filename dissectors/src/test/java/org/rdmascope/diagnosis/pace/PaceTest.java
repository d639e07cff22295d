package org.rdmascope.diagnosis.pace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.NvmeDisk;
import org.rdmascope.testing.Outcome;
import org.rdmascope.testing.Trace;

/** Steps are planted at a time and in a place that the seed picks. All traffic here is synthetic. */
class PaceTest {
    private static final int SEEDS = Integer.getInteger("rdmascope.seeds", 30);
    private static final byte[] SMALL = new byte[64];

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    private static Transport transport(int seed) {
        return seed % 2 == 0 ? Transport.ROCEV2 : Transport.IWARP;
    }

    /** About this long, with a tail such as a busy host has. */
    private static long noisy(SplittableRandom random, long nanos) {
        return Math.round((double) nanos * Math.exp(0.4 * random.nextGaussian()) * (random.nextInt(40) == 0 ? 6 : 1));
    }

    private static long sinceStart(Trace trace) {
        return trace.lastTime() - trace.frames().get(0).time;
    }

    private static void read(NvmeDisk disk, long nanosInTarget) {
        int tag = disk.ask(NvmeDisk.Io.SMALL_READ);
        disk.link.trace.pause(nanosInTarget);
        disk.serve(tag, NvmeDisk.Io.SMALL_READ, true);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDiskThatSlowsDownIsNamedWithItsTime(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        NvmeDisk disk = new NvmeDisk(transport(seed));
        IntStream.range(0, 20 + random.nextInt(2000)).forEach(i -> read(disk, noisy(random, 2 * Trace.MILLISECOND)));
        long began = sinceStart(disk.link.trace);
        IntStream.range(0, 60 + random.nextInt(100)).forEach(i -> read(disk, noisy(random, 30 * Trace.MILLISECOND)));
        boolean recovers = random.nextBoolean();
        IntStream.range(0, recovers ? 1000 : 0).forEach(i -> read(disk, noisy(random, 2 * Trace.MILLISECOND)));
        Outcome outcome = disk.link.trace.analyse();
        Finding step = outcome.only(ChangeRule.SLOWED_DOWN);
        assertThat(outcome.alarms()).containsExactly(step);
        assertThat(Outcome.fact(step, "began"))
                .isBetween(began - 300 * Trace.MILLISECOND, began + 300 * Trace.MILLISECOND);
        assertThat(step.summary()).contains("added in the target");
        assertThat(step.summary().contains(", for ")).isEqualTo(recovers);
        assertThat(step.atFault()).hasToString("192.0.2.2");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNoisyDiskHasNoStepAndItsTimeIsInTheHeadline(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        NvmeDisk disk = new NvmeDisk(transport(seed));
        IntStream.range(0, 20 + random.nextInt(2000)).forEach(i -> read(disk, noisy(random, 20 * Trace.MILLISECOND)));
        Outcome outcome = disk.link.trace.analyse();
        assertThat(outcome.findings).isEmpty();
        assertThat(outcome.verdict.headline()).startsWith("no fault found").contains("spent in the target");
    }

    @Test
    void aDeeperQueueIsNoFault() {
        NvmeDisk disk = new NvmeDisk(Transport.ROCEV2);
        IntStream.range(0, 500).forEach(i -> read(disk, 4 * Trace.MILLISECOND));
        Deque<Integer> open = IntStream.range(0, 31)
                .mapToObj(i -> disk.ask(NvmeDisk.Io.SMALL_READ))
                .collect(Collectors.toCollection(ArrayDeque::new));
        for (int i = 0; !open.isEmpty(); i++) {
            if (i < 1000) {
                open.add(disk.ask(NvmeDisk.Io.SMALL_READ));
            }
            disk.link.trace.pause(4 * Trace.MILLISECOND);
            disk.serve(open.remove(), NvmeDisk.Io.SMALL_READ, true);
        }
        Outcome outcome = disk.link.trace.analyse();
        assertThat(outcome.alarms()).isEmpty();
        assertThat(Outcome.fact(outcome.only(ChangeRule.SLOWED_DOWN), "depth")).isBetween(28L, 34L);
    }

    private static void readOver(Dialogue link, long roundTrip) {
        link.requestRead(Side.ACTIVE, 0x1501, 0, SMALL.length);
        link.trace.pause(roundTrip);
        link.answerRead(Side.PASSIVE, SMALL);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLongerRouteIsNamedWithTheHeaderThatChanged(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Dialogue link = Dialogue.over(transport(seed)).connect(4);
        IntStream.range(0, 20 + random.nextInt(3000)).forEach(i -> readOver(link, noisy(random, Trace.MILLISECOND)));
        long began = sinceStart(link.trace);
        link.hopLimit.put(Side.PASSIVE, 61);
        IntStream.range(0, 100).forEach(i -> readOver(link, 20 * Trace.MILLISECOND + noisy(random, Trace.MILLISECOND)));
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.alarms()).singleElement().satisfies(step -> {
            assertThat(Outcome.fact(step, "began"))
                    .isBetween(began - 300 * Trace.MILLISECOND, began + 300 * Trace.MILLISECOND);
            assertThat(step.summary())
                    .contains("as it began, the TTL of the packets from 192.0.2.2 changed from 64 to 61");
        });
        assertThat(Outcome.fact(outcome.only(ChangeRule.HEADER_CHANGED), "routers"))
                .isEqualTo(3);
    }

    @Test
    void aHeaderThatNeverRestsIsNoChange() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(4);
        for (int i = 0; i < 100; i++) {
            link.hopLimit.put(Side.PASSIVE, i < 10 ? 64 : 63 + i % 2);
            readOver(link, Trace.MILLISECOND);
        }
        assertThat(link.trace.analyse().rules()).doesNotContain(ChangeRule.HEADER_CHANGED);
    }

    /** The capture goes on for ten seconds after the last turn. */
    private static Outcome pingPong(Transport transport, int turns, IntToLongFunction thinking) {
        Dialogue link = Dialogue.over(transport).connect(4);
        for (int i = 0; i < turns; i++) {
            link.trace.pause(thinking.applyAsLong(i));
            link.send(i % 2 == 0 ? Side.ACTIVE : Side.PASSIVE, SMALL);
        }
        link.trace.pause(10 * Trace.SECOND);
        link.disconnect();
        return link.trace.analyse();
    }

    @ParameterizedTest
    @EnumSource(
            value = Transport.class,
            names = {"ROCEV2", "IWARP"})
    void aPeerThatStopsTakingItsTurnIsAFaultAndAFinishedExchangeIsNone(Transport transport) {
        assertThat(pingPong(transport, 41, turn -> 0).alarms()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo(ChangeRule.EXCHANGE_STOPPED);
            assertThat(finding.atFault()).hasToString("192.0.2.2");
        });
        assertThat(pingPong(transport, 40, turn -> 0).alarms()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(
            value = Transport.class,
            names = {"ROCEV2", "IWARP"})
    void aPeerThatBeginsToAnswerLateIsAFaultAndAClientThatAsksLessOftenIsNone(Transport transport) {
        assertThat(pingPong(transport, 200, turn -> turn > 100 && turn % 2 == 1 ? 50 * Trace.MILLISECOND : 0)
                        .alarms())
                .singleElement()
                .extracting(Finding::summary)
                .asString()
                .contains("192.0.2.2 took 50");
        Outcome slowClient = pingPong(transport, 200, turn -> turn > 100 && turn % 2 == 0 ? 50 * Trace.MILLISECOND : 0);
        assertThat(slowClient.alarms()).isEmpty();
        assertThat(slowClient.verdict.headline()).contains("192.0.2.1 took 50");
    }

    private static String limit(Consumer<Dialogue> step) {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(16);
        IntStream.range(0, 100).forEach(i -> step.accept(link));
        Outcome outcome = link.trace.analyse();
        assertThat(outcome.verdict.headline())
                .contains(
                        "its own errors were not checked",
                        outcome.only(ChangeRule.RATE_LIMIT).summary());
        return outcome.only(ChangeRule.RATE_LIMIT).summary();
    }

    @Test
    void whatLimitsTheRateIsNamed() {
        assertThat(limit(link -> link.write(Side.ACTIVE, 0x1501, 0, new byte[32_768])))
                .contains("ceiling");
        assertThat(limit(link -> {
                    link.write(Side.ACTIVE, 0x1501, 0, SMALL);
                    link.trace.pause(Trace.MILLISECOND);
                }))
                .contains("is idle");
        assertThat(limit(link -> readOver(link, Trace.MILLISECOND))).contains("one message at a time");
    }

    @Test
    void theRateOfAThinnedCaptureComesFromItsSequenceNumbers() {
        Dialogue link = Dialogue.over(Transport.ROCEV2).connect(16);
        IntStream.range(0, 100).forEach(i -> link.write(Side.ACTIVE, 0x1501, 0, new byte[32_768]));
        long rate = Outcome.fact(link.trace.analyse().only(ChangeRule.RATE_LIMIT), "rate");
        Finding thinned = link.trace
                .keeping(frame -> frame < 4 || frame % 5 == 0)
                .analyse()
                .only(ChangeRule.RATE_LIMIT);
        assertThat(Outcome.fact(thinned, "rate")).isBetween(rate * 9 / 10, rate * 12 / 10);
    }
}
