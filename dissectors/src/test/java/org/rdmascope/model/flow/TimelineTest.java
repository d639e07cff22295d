package org.rdmascope.model.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void everyAmountStaysInTheSliceOfItsTimeInWhateverOrderItComes() {
        long[] times = new Random(1)
                .longs(500, 1_700_000_000_000_000_000L, 1_700_000_003_000_000_000L)
                .toArray();
        Timeline.Recorder sum = new Timeline.Recorder();
        for (int part = 0; part < times.length; part += 2) {
            Timeline.Recorder flow = new Timeline.Recorder();
            flow.add(times[part], 1);
            flow.add(times[part + 1], 1);
            sum.add(flow.snapshot());
        }
        Timeline all = sum.snapshot();
        assertThat(all.slices()).isBetween(Timeline.MAX_SLICES / 2, Timeline.MAX_SLICES);
        for (int slice = 0; slice < all.slices(); slice++) {
            long start = all.startOf(slice);
            assertThat(all.bytes(slice))
                    .isEqualTo(Arrays.stream(times)
                            .filter(time -> time >= start && time < start + all.sliceNanos())
                            .count());
        }
    }
}
