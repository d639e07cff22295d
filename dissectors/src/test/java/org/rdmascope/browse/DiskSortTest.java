package org.rdmascope.browse;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

class DiskSortTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1500, 3000, 10_001})
    void anyNumberOfRunsMergesIntoAStableOrder(int count) throws IOException {
        long[] keys = new Random(count).longs(count, -50, 50).toArray();
        Scratch scratch = Scratch.standard();
        try (DiskSort sort = new DiskSort(scratch, 1500);
                NumberLog sorted = scratch.numbers()) {
            for (int i = 0; i < count; i++) {
                sort.add(keys[i], i);
            }
            sort.drainTo(sorted);
            List<Integer> order = new ArrayList<>();
            for (long i = 0; i < sorted.size(); i++) {
                order.add((int) sorted.get(i));
            }
            assertEquals(
                    IntStream.range(0, count)
                            .boxed()
                            .sorted(Comparator.comparingLong(i -> keys[i]))
                            .toList(),
                    order);
        }
    }
}
