package org.rdmascope.output.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowOrderTest {
    private record Row(long rank, int tieBreak, int arrival) {}

    private static final Comparator<Row> ORDER =
            Comparator.comparingLong(Row::rank).thenComparingInt(Row::tieBreak);

    @Test
    void rowsThatAreNotFarApartComeOutSortedAndEqualOnesAsTheyCame() {
        Random random = new Random(1);
        List<Row> rows = IntStream.range(0, 50_000)
                .mapToObj(
                        i -> new Row(i / 8 - (random.nextInt(4) == 0 ? random.nextInt(500) : 0), random.nextInt(2), i))
                .toList();
        List<Row> printed = new ArrayList<>();
        RowOrder<Row> order = new RowOrder<>(new Table<>("rows", Row.class, Row::rank, ORDER, List.of()), printed::add);
        rows.forEach(order::add);
        assertThat(printed).hasSizeGreaterThan(40_000);
        order.drain();
        assertThat(printed).isEqualTo(rows.stream().sorted(ORDER).toList());
    }
}
