package org.rdmascope.spark.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SameConnectionsTest {
    private static final long SECOND = 1_000_000_000L;

    private static Sighting seen(
            String capture, @Nullable String key, @Nullable Integer one, @Nullable Integer other, long from, long to) {
        return new Sighting(
                capture,
                from,
                key,
                one == null ? null : Long.valueOf(one),
                other == null ? null : Long.valueOf(other),
                from * SECOND,
                to * SECOND);
    }

    /** Each connection as its sightings, such as {@code a0 b5}: the capture and the second of its start. */
    private static List<String> among(Sighting... sightings) {
        List<Sighting> list = new ArrayList<>(List.of(sightings));
        List<String> found = named(list);
        Collections.reverse(list);
        assertThat(named(list)).isEqualTo(found);
        return found;
    }

    private static List<String> named(List<Sighting> sightings) {
        return SameConnections.among(sightings).stream()
                .map(same -> same.stream()
                        .map(seen -> seen.capture() + seen.id())
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .sorted()
                .toList();
    }

    @Test
    void oneSetUpIsOneConnectionWhateverTheClocksSay() {
        assertThat(among(seen("a", "@1", 1, 2, 0, 5), seen("b", "@1", 1, 2, 9000, 9005)))
                .containsExactly("a0 b9000");
    }

    @Test
    void numbersThatAreUsedAgainMakeAnotherConnection() {
        assertThat(among(seen("a", "@1", 1, 2, 0, 5), seen("b", "@2", 1, 2, 1, 6)))
                .containsExactly("a0", "b1");
        assertThat(among(seen("a", null, 1, 2, 0, 5), seen("a", null, 1, 2, 6, 9)))
                .containsExactly("a0", "a6");
        assertThat(among(seen("a", null, 1, 2, 0, 5), seen("b", null, 1, 2, 3600, 3605)))
                .containsExactly("a0", "b3600");
    }

    @Test
    void aCaptureThatBeganLateJoinsTheUseOfItsTime() {
        assertThat(among(
                        seen("a", "@1", 1, 2, 0, 10),
                        seen("a", "@2", 1, 2, 20, 30),
                        seen("b", null, 1, 2, 8, 10),
                        seen("b", "@2", 1, 2, 21, 31)))
                .containsExactly("a0 b8", "a20 b21");
    }

    @Test
    void halvesJoinTheConnectionThatAnotherCaptureShowsWhole() {
        assertThat(among(
                        seen("a", null, 1, 2, 0, 5),
                        seen("b", null, 1, null, 1, 5),
                        seen("b", null, null, 2, 2, 5),
                        seen("b", null, null, 3, 3, 5)))
                .containsExactly("a0 b1 b2", "b3");
    }

    @Test
    void clientsOfOnePortStayApart() {
        assertThat(among(seen("a", null, 40_000, 4420, 0, 5), seen("b", null, 40_001, 4420, 1, 5)))
                .containsExactly("a0", "b1");
    }
}
