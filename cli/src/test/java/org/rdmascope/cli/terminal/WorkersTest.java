package org.rdmascope.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void resultsKeepTheirOrderAndAFailureTakesItsResultsPlace(int threads) {
        List<Integer> results = new ArrayList<>();
        try (Workers<Integer> workers = new Workers<>(threads, results::add)) {
            assertThatThrownBy(() -> {
                        IntStream.range(0, 100)
                                .forEach(job -> workers.give(() -> {
                                    LockSupport.parkNanos(job % 3 * 300_000L);
                                    return Objects.checkIndex(job, 60);
                                }));
                        workers.finishWith(() -> -1);
                    })
                    .isInstanceOf(IndexOutOfBoundsException.class)
                    .hasMessageContaining("Index 60");
        }
        assertThat(results).isEqualTo(IntStream.range(0, 60).boxed().toList());
    }
}
