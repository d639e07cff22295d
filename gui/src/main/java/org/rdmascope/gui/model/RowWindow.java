package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The few rows of a long list that are on the screen, and the selection. No other row is ever read. */
public final class RowWindow<T> {
    public static final long NONE = -1;

    interface Rows<T> {
        long size();

        T get(long position) throws IOException;
    }

    /**
     * What is on the screen.
     *
     * @param selected a position in the whole list, or {@link #NONE}
     * @param picked the lines, from 0, of all the selected rows that are in view
     */
    public record Shown<T>(long size, long first, List<T> rows, long selected, List<Integer> picked) {}

    public final ObjectProperty<Shown<T>> shown =
            new SimpleObjectProperty<>(new Shown<>(0, 0, List.of(), NONE, List.of()));

    /** Keeps the last row in view as rows are added. Scrolling away from the end turns it off. */
    public final BooleanProperty followsEnd = new SimpleBooleanProperty();

    private final Rows<T> rows;
    private final Consumer<T> chosen;
    private final Background background;
    private int capacity = 20;
    private long first;
    private long selected = NONE;
    /** All the selected positions while there are several, and else empty. */
    private final BitSet several = new BitSet();
    /** Where a range of rows starts. */
    private long anchor;

    /** {@code chosen} hears of each row that is selected. */
    RowWindow(Rows<T> rows, Consumer<T> chosen, Background background) {
        this.rows = rows;
        this.chosen = chosen;
        this.background = background;
    }

    public int capacity() {
        return capacity;
    }

    public void setCapacity(int count) {
        if (capacity != Math.max(1, count)) {
            boolean sawSelection = isInView(selected);
            capacity = Math.max(1, count);
            if (sawSelection) {
                first = Math.max(first, selected - capacity + 1);
            }
            refresh();
        }
    }

    public void scrollTo(long position) {
        first = position;
        if (position < rows.size() - capacity) {
            followsEnd.set(false);
        }
        refresh();
    }

    public void scrollBy(long count) {
        scrollTo(first + count);
    }

    /** Moves the selection; with none, selects the first row in view. */
    public void move(long count) {
        select(selected == NONE ? first : selected + count);
    }

    /** Selects the nearest row that there is, and brings it into view. */
    public void select(long position) {
        several.clear();
        anchor = nearest(position);
        lead(anchor);
    }

    /** Selects every row from the one that was last selected by itself up to this one. */
    public void extendTo(long position) {
        long end = nearest(position);
        several.clear();
        several.set(bit(Math.min(anchor, end)), bit(Math.max(anchor, end)) + 1);
        lead(end);
    }

    /** Adds a row to the selected ones, or takes it out unless it is the last. */
    public void toggle(long position) {
        if (several.isEmpty() && selected != NONE) {
            several.set(bit(selected));
        }
        anchor = nearest(position);
        several.flip(bit(anchor));
        int next = several.nextSetBit(bit(anchor));
        lead(several.isEmpty() ? anchor : next >= 0 ? next : several.length() - 1);
    }

    public void selectAll() {
        several.set(0, bit(rows.size()));
        refresh();
    }

    public long selectedCount() {
        return several.isEmpty() ? (selected == NONE ? 0 : 1) : several.cardinality();
    }

    /** A copy, which any thread may use. */
    BitSet selectedPositions() {
        BitSet all = (BitSet) several.clone();
        if (selected != NONE) {
            all.set(bit(selected));
        }
        return all;
    }

    /** The first of the selected rows. */
    public List<T> selectedRows(int most) {
        List<T> found = new ArrayList<>();
        try {
            for (int position : selectedPositions().stream().limit(most).toArray()) {
                found.add(rows.get(position));
            }
        } catch (IOException e) {
            unreadable(e);
        }
        return found;
    }

    private static int bit(long position) {
        return (int) Math.min(position, Integer.MAX_VALUE - 1);
    }

    private long nearest(long position) {
        return Math.max(0, Math.min(position, rows.size() - 1));
    }

    private void lead(long position) {
        if (rows.size() == 0) {
            several.clear();
            return;
        }
        bringIntoView(position);
        try {
            chosen.accept(rows.get(position));
        } catch (IOException e) {
            unreadable(e);
        }
    }

    /** Shows a row as the selected one without telling anyone. */
    void reveal(long position) {
        several.clear();
        anchor = Math.max(0, position);
        bringIntoView(position);
    }

    /** A far row comes to the middle. */
    private void bringIntoView(long position) {
        selected = position;
        if (position == first - 1) {
            first--;
        } else if (position == first + capacity) {
            first++;
        } else if (!isInView(position)) {
            first = position - capacity / 2;
        }
        scrollTo(first);
    }

    /** For a selection that has moved in the list, or left it. */
    void relocate(long position) {
        if (position != selected || position == NONE) {
            several.clear();
            anchor = Math.max(0, position);
        }
        selected = position;
        refresh();
    }

    boolean isInView(long position) {
        return first <= position && position < first + capacity;
    }

    public long selected() {
        return selected;
    }

    void refresh() {
        long size = rows.size();
        first = Math.max(0, followsEnd.get() ? size - capacity : Math.min(first, size - capacity));
        List<T> visible = new ArrayList<>();
        try {
            for (long position = first; position < Math.min(size, first + capacity); position++) {
                visible.add(rows.get(position));
            }
        } catch (IOException e) {
            unreadable(e);
        }
        List<Integer> picked = IntStream.range(0, visible.size())
                .filter(line -> first + line == selected || several.get(bit(first + line)))
                .boxed()
                .toList();
        shown.set(new Shown<>(size, first, visible, selected, picked));
    }

    private void unreadable(IOException cause) {
        background.report("Cannot read the capture", cause);
    }
}
