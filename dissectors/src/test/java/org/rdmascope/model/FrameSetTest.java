package org.rdmascope.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class FrameSetTest {
    @Test
    void holdsWhatWasAddedInAnyOrder() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Set<Long> expected = new TreeSet<>();
            FrameSet.Builder whole = new FrameSet.Builder();
            for (int part = 0; part < 3; part++) {
                FrameSet.Builder some = new FrameSet.Builder();
                random.longs(15, 1, 60).forEach(frame -> {
                    some.add(frame);
                    expected.add(frame);
                });
                whole.add(some);
            }
            FrameSet set = whole.build();
            List<Long> listed = new ArrayList<>();
            set.forEach(listed::add);
            assertThat(listed).containsExactlyElementsOf(expected);
            for (long frame = 0; frame < 62; frame++) {
                assertThat(set.contains(frame)).isEqualTo(expected.contains(frame));
            }
            assertThat(set.runs()).noneMatch(run -> expected.contains(run.last() + 1));
        }
    }
}
