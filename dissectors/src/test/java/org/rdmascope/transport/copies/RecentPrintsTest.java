package org.rdmascope.transport.copies;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecentPrintsTest {
    /** Shifting the fingerprints crowds them into few buckets. */
    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void keepsTheLast8192AndNoneOfThose16384Back(int shift) {
        long[] prints =
                new Random(1).longs(60_000).map(print -> print >>> shift | 1).toArray();
        RecentPrints recent = new RecentPrints();
        for (int i = 0; i < prints.length; i++) {
            assertThat(recent.find(prints[i])).isNegative();
            recent.add(prints[i], i);
            int oldest = Math.max(0, i - 8191);
            assertThat(recent.value(recent.find(prints[oldest]))).isEqualTo(oldest);
            if (i >= 16_384) {
                assertThat(recent.find(prints[i - 16_384])).isNegative();
            }
        }
    }
}
