package org.rdmascope.transport.copies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecentPrintsTest {
    private static final int GENERATION = 8192;

    /** With few places, nearly every fingerprint loses its own. */
    @ParameterizedTest
    @ValueSource(ints = {1, 100, 65_536})
    void itKnowsWhatAMapOfTwoGenerationsKnows(int places) {
        Random random = new Random(places);
        RecentPrints recent = new RecentPrints();
        Map<Long, Integer> all = new HashMap<>();
        List<Long> added = new ArrayList<>();
        int found = 0;
        while (found <= 2 * GENERATION) {
            long print = !added.isEmpty() && random.nextBoolean()
                    ? added.get(added.size() - 1 - random.nextInt(Math.min(added.size(), 3 * GENERATION)))
                    : (long) random.nextInt(places) << (Long.SIZE - RecentPrints.PLACE_BITS)
                            | random.nextLong() >>> RecentPrints.PLACE_BITS
                            | 1;
            // Runs of any length are added with no search between them.
            for (int run = random.nextInt(4000) == 0 ? random.nextInt(3 * GENERATION) : 0; run > 0; run--) {
                long unsought = (long) random.nextInt(places) << (Long.SIZE - RecentPrints.PLACE_BITS)
                        | random.nextLong() >>> RecentPrints.PLACE_BITS
                        | 1;
                recent.add(unsought, added.size());
                all.put(unsought, added.size());
                added.add(unsought);
            }
            int known = all.getOrDefault(print, -1);
            boolean isKept = known >= 0 && known / GENERATION >= (added.size() - 1) / GENERATION - 1;
            int slot = recent.find(print);
            assertEquals(isKept ? known : -1, slot < 0 ? -1 : recent.value(slot));
            if (isKept) {
                found++;
            } else {
                recent.add(print, added.size());
                all.put(print, added.size());
                added.add(print);
            }
        }
        assertThat(added).hasSizeGreaterThan(12 * GENERATION);
    }
}
