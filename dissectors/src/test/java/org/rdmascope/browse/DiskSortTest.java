package org.rdmascope.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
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
        try (DiskSort sort = new DiskSort(scratch, 1500, false);
                NumberLog sorted = scratch.numbers()) {
            for (int i = 0; i < count; i++) {
                sort.add(SortKey.of(keys[i]), i);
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

    private static List<String> sorted(List<String> texts, boolean descending) throws IOException {
        List<String> found = new ArrayList<>();
        try (Order order = Order.of(
                sort -> {
                    for (int i = 0; i < texts.size(); i++) {
                        sort.add(SortKey.of(texts.get(i)), i);
                    }
                },
                descending,
                Scratch.standard())) {
            for (long position = 0; position < order.size(); position++) {
                found.add(texts.get((int) order.place(position)));
                assertEquals(position, order.positionOf(order.place(position)));
            }
        }
        return found;
    }

    @Test
    void textsSortWithTheirNumbersByValueAndTheEmptyOnesLast() throws IOException {
        List<String> texts =
                List.of("", "10.0.0.10", "Write PSN=100", "0xa0", "10.0.0.9", "write psn=99", "0x9f", "Read", "é");
        assertThat(sorted(texts, false))
                .containsExactly(
                        "10.0.0.9", "10.0.0.10", "0x9f", "0xa0", "Read", "write psn=99", "Write PSN=100", "é", "");
        assertThat(sorted(texts, true)).startsWith("é", "Write PSN=100").endsWith("10.0.0.9", "");
    }

    @Test
    void aFewPlacesOfALongListKnowTheirPositions() throws IOException {
        try (Order order = Order.of(
                sort -> {
                    sort.add(SortKey.of(2), 5);
                    sort.add(SortKey.of(1), 300_000);
                },
                false,
                Scratch.standard())) {
            assertThat(List.of(
                            order.positionOf(300_000),
                            order.positionOf(5),
                            order.positionOf(6),
                            order.positionOf(9_000_000)))
                    .containsExactly(0L, 1L, Order.ABSENT, Order.ABSENT);
        }
    }
}
