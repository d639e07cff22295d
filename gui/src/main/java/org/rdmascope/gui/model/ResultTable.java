package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.browse.RowSelection;
import org.rdmascope.store.Scratch;

/** One of the analysis's tables, searched and sorted on disk. */
public final class ResultTable {
    public final RowLog<?> log;
    public final RowWindow<Row> window;
    public final ObjectProperty<RowQuery> query;

    /** Null while the table is empty. */
    public final ObjectProperty<Row> selected = new SimpleObjectProperty<>();

    private final RowQuery natural;
    private final Scratch scratch;
    private final Background background;
    private final RowLog<?>.Reader reader;
    private final Lane lane;
    private RowSelection selection;
    private RowQuery answered = RowQuery.ALL;
    private long versionShown = -1;

    /** {@code natural} has the order that stands while the user has chosen none. */
    ResultTable(RowLog<?> log, RowQuery natural, Scratch scratch, Background background) {
        this.log = log;
        this.natural = natural;
        this.scratch = scratch;
        this.background = background;
        reader = log.reader();
        selection = RowSelection.all(log);
        query = new SimpleObjectProperty<>(natural);
        window = new RowWindow<>(new Lines(), selected::set, background);
        lane = new Lane(background, "Sorting and searching").whenCancelled(() -> query.set(answered));
        query.addListener((property, before, now) -> update());
    }

    private final class Lines implements RowWindow.Rows<Row> {
        @Override
        public long size() {
            return selection.size();
        }

        @Override
        public Row get(long position) throws IOException {
            return reader.get(selection.place(position));
        }
    }

    /** Upwards, then downwards, then as at first. */
    public void cycleSort(String key) {
        RowQuery now = query.get();
        query.set(
                !now.sortKey().equals(key)
                        ? now.sortedBy(key, false)
                        : !now.descending()
                                ? now.sortedBy(key, true)
                                : now.sortedBy(natural.sortKey(), natural.descending()));
    }

    public void search(String words) {
        query.set(query.get().containing(words));
    }

    /** An empty key shows every row again. */
    public void only(String key, String value) {
        query.set(query.get().matching(key, value));
    }

    public boolean isBusy() {
        return lane.isBusy();
    }

    public long size() {
        return selection.size();
    }

    /** Up to {@code count} rows from a position on. */
    List<Row> rows(long first, int count) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (long position = first; position < Math.min(size(), first + count); position++) {
            rows.add(reader.get(selection.place(position)));
        }
        return rows;
    }

    /** The query that the rows now answer. */
    RowQuery answered() {
        return answered;
    }

    void update() {
        RowQuery wanted = query.get();
        long version = log.version();
        lane.keepFresh(
                wanted,
                wanted.equals(RowQuery.ALL) ? 0 : version,
                () -> RowSelection.of(log, wanted, scratch),
                fresh -> {
                    boolean reordered = !wanted.equals(answered);
                    Lane.discard(selection);
                    selection = fresh;
                    answered = wanted;
                    if (reordered) {
                        selected.set(null);
                    }
                    show();
                });
        if (version != versionShown && answered.equals(wanted)) {
            show();
        }
    }

    private void show() {
        versionShown = log.version();
        try {
            long position = selected.get() == null
                    ? RowWindow.NONE
                    : positionOf(selected.get().index());
            window.relocate(position);
            if (position != RowWindow.NONE) {
                selected.set(reader.get(selected.get().index()));
            } else {
                selected.set(null);
                window.select(0);
            }
        } catch (IOException e) {
            background.report("Cannot read the table", e);
        }
    }

    private long positionOf(long place) throws IOException {
        long last = window.selected();
        return last != RowWindow.NONE && last < size() && selection.place(last) == place
                ? last
                : selection.positionOf(place);
    }

    /** Selects a row by its place in the log, if it is shown. */
    public void selectPlace(long place) {
        try {
            long position = positionOf(place);
            if (position != RowWindow.NONE) {
                window.select(position);
            }
        } catch (IOException e) {
            background.report("Cannot read the table", e);
        }
    }

    void close() {
        lane.stop();
        Lane.discard(selection);
    }
}
