package org.rdmascope.diagnosis.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rdmascope.testing.Fabric.MICROSECOND;
import static org.rdmascope.testing.Trace.MILLISECOND;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.testing.Fabric;
import org.rdmascope.testing.Outcome;

/** Synthetic collectives. */
class StragglerCheckTest {
    private static final int SIZE = 4096;
    private static final int STEPS = 12;

    private final Fabric fabric = new Fabric();
    private final Random random = new Random(1);

    private interface Delay {
        long of(int host, int step);
    }

    /** Each step begins when the last host has finished the one before, and has computed for a while. */
    private Outcome ring(int hosts, long compute, Delay delay) {
        List<Fabric.Flow> flows = IntStream.rangeClosed(1, hosts)
                .mapToObj(host -> fabric.flow(host, host % hosts + 1))
                .toList();
        long start = 0;
        for (int step = 0; step < STEPS; step++) {
            long last = start;
            for (int host = 1; host <= hosts; host++) {
                long own = start + delay.of(host, step);
                flows.get(host - 1).at(own).write(SIZE).write(SIZE);
                last = Math.max(last, own);
            }
            start = last + 30 * MICROSECOND + compute;
        }
        return fabric.analyse();
    }

    @ParameterizedTest
    @CsvSource({"3, 2, 1000, 0", "4, 1, 500, 70", "8, 8, 3000, 70", "32, 19, 20000, 50000", "16, 5, 300, 2000"})
    void theLateHostIsNamed(int hosts, int culprit, long lateMicros, long computeMicros) {
        Outcome outcome = ring(
                hosts,
                computeMicros * MICROSECOND,
                (host, step) -> random.nextInt(10_000) + (host == culprit ? lateMicros * MICROSECOND : 0));
        assertThat(outcome.alarms()).hasSize(1);
        assertThat(outcome.only(FabricRule.STRAGGLER).summary()).startsWith("192.0.2." + culprit + " starts");
    }

    @Test
    void twoLateHostsAreBothNamed() {
        assertThat(ring(12, MILLISECOND, (host, step) -> host == 3 || host == 9 ? 2 * MILLISECOND : 0)
                        .alarms())
                .extracting(finding -> finding.summary().split(" ", 2)[0])
                .containsExactlyInAnyOrder("192.0.2.3", "192.0.2.9");
    }

    @Test
    void aLateHostOfAnAllToAllIsNamed() {
        for (int from = 1; from <= 5; from++) {
            for (int to = 1; to <= 5; to++) {
                Fabric.Flow flow = fabric.flow(from, to);
                for (int step = 0; step < STEPS && from != to; step++) {
                    flow.at(step * 3L * MILLISECOND + to * 10L * MICROSECOND + (from == 4 ? MILLISECOND : 0))
                            .write(SIZE);
                }
            }
        }
        assertThat(fabric.analyse().only(FabricRule.STRAGGLER).summary()).startsWith("192.0.2.4 starts");
    }

    @ParameterizedTest
    @CsvSource({"3, 20", "3, 3000", "4, 500", "8, 3000", "32, 1000"})
    void jitterIsQuiet(int hosts, int micros) {
        assertThat(ring(hosts, 100 * MICROSECOND, (host, step) -> random.nextInt(micros) * MICROSECOND)
                        .rules())
                .doesNotContain(FabricRule.STRAGGLER);
    }

    @Test
    void anotherLateHostInEachStepIsNoStraggler() {
        assertThat(ring(6, MILLISECOND, (host, step) -> step % 6 + 1 == host ? 2 * MILLISECOND : 0).findings)
                .isEmpty();
    }

    @Test
    void aPipelineIsNoStraggler() {
        assertThat(ring(6, MILLISECOND, (host, step) -> host * MILLISECOND).findings)
                .isEmpty();
    }

    @Test
    void aServerThatAnswersAllIsNoStraggler() {
        for (int client = 2; client <= 6; client++) {
            fabric.flow(client, 1).steady(STEPS, SIZE, 5 * MILLISECOND);
            Fabric.Flow back = fabric.flow(1, client);
            IntStream.range(0, STEPS)
                    .forEach(step -> back.at((5L * step + 2) * MILLISECOND).write(1024));
        }
        assertThat(fabric.analyse().findings).isEmpty();
    }
}
