package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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

    /** {@code selected} is a position in the whole list, or {@link #NONE}. */
    public record Shown<T>(long size, long first, List<T> rows, long selected) {}

    public final ObjectProperty<Shown<T>> shown = new SimpleObjectProperty<>(new Shown<>(0, 0, List.of(), NONE));

    /** Keeps the last row in view as rows are added. Scrolling away from the end turns it off. */
    public final BooleanProperty followsEnd = new SimpleBooleanProperty();

    private final Rows<T> rows;
    private final Consumer<T> chosen;
    private final Background background;
    private int capacity = 20;
    private long first;
    private long selected = NONE;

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
        if (rows.size() == 0) {
            return;
        }
        long wanted = Math.max(0, Math.min(position, rows.size() - 1));
        reveal(wanted);
        try {
            chosen.accept(rows.get(wanted));
        } catch (IOException e) {
            unreadable(e);
        }
    }

    /** Shows a row as selected without telling anyone. A far row comes to the middle. */
    void reveal(long position) {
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
        selected = position;
        refresh();
    }

    private boolean isInView(long position) {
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
        shown.set(new Shown<>(size, first, visible, selected));
    }

    private void unreadable(IOException cause) {
        background.report("Cannot read the capture", cause);
    }
}
