package org.rdmascope.model.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DistributionTest {
    @Test
    void fewValuesComeOutExactly() {
        Distribution.Recorder sizes = new Distribution.Recorder(Distribution.COARSE);
        sizes.add(65_536, 9);
        sizes.add(63, 90);
        sizes.add(1_000_001, 1);
        Distribution all = sizes.snapshot();
        assertThat(List.of(all.percentile(50), all.percentile(90), all.percentile(99), all.percentile(100)))
                .containsExactly(63L, 63L, 65_536L, 1_000_001L);
        assertThat(Distribution.EMPTY.percentile(50)).isNull();
    }

    @Test
    void overThreeDecadesAPercentileIsAtMostASixteenthTooHigh() {
        Random random = new Random(1);
        long[] values = LongStream.range(0, 50_000)
                .map(i -> Math.round(1000 * Math.pow(1000, random.nextDouble())))
                .toArray();
        Distribution.Recorder latencies = new Distribution.Recorder(Distribution.FINE);
        Arrays.stream(values).forEach(value -> latencies.add(value, 1));
        Arrays.sort(values);
        for (int percent : new int[] {50, 90, 99, 100}) {
            long exact = values[values.length * percent / 100 - 1];
            assertThat(latencies.snapshot().percentile(percent)).isBetween(exact, exact + exact / 16);
        }
    }
}
