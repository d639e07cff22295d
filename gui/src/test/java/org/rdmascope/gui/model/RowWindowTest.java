package org.rdmascope.gui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowWindowTest {
    private long size = 5_000_000_000L;
    private long reads;
    private final List<Long> chosen = new ArrayList<>();
    private final RowWindow<Long> window = new RowWindow<>(
            new RowWindow.Rows<>() {
                @Override
                public long size() {
                    return size;
                }

                @Override
                public Long get(long position) {
                    reads++;
                    return position;
                }
            },
            chosen::add,
            new Background(Runnable::run));

    @Test
    void aFarJumpReadsOnlyTheRowsInViewAndCentresItsRow() {
        window.select(4_000_000_000L);
        assertThat(window.shown.get().rows()).hasSize(20).startsWith(3_999_999_990L);
        assertThat(chosen).containsExactly(4_000_000_000L);
        assertThat(reads).isLessThanOrEqualTo(21);
    }

    @Test
    void stepsScrollByOneRowAndStopAtTheEnds() {
        window.select(19);
        window.move(1);
        assertEquals(1, window.shown.get().first());
        window.move(-100);
        window.select(Long.MAX_VALUE);
        assertThat(chosen).containsExactly(19L, 20L, 0L, size - 1);
        assertThat(window.shown.get().rows()).hasSize(20).endsWith(size - 1);
    }

    @Test
    void aSmallerWindowKeepsTheSelectionInView() {
        window.select(18);
        window.setCapacity(5);
        assertThat(window.shown.get().rows()).containsExactly(14L, 15L, 16L, 17L, 18L);
    }

    @Test
    void itFollowsTheEndUntilTheUserScrollsAway() {
        size = 100;
        window.followsEnd.set(true);
        size = 200;
        window.refresh();
        assertEquals(180, window.shown.get().first());
        window.scrollBy(-3);
        size = 300;
        window.refresh();
        assertEquals(177, window.shown.get().first());
    }

    @Test
    void anEmptyListHasNothingToSelect() {
        size = 0;
        window.move(1);
        assertThat(chosen).isEmpty();
    }
}
