package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.Order;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.browse.RowSelection;
import org.rdmascope.store.Scratch;

/** One of the analysis's tables, searched and sorted on disk. */
public final class ResultTable<R> {
    private static final int LOOKED_UP_AT_ONCE = 10_000;

    public final RowLog<R> log;
    public final RowWindow<Row<R>> window;
    public final ObjectProperty<RowQuery<R>> query = new SimpleObjectProperty<>(RowQuery.all());
    /** Null while the table is empty. */
    public final ObjectProperty<Row<R>> selected = new SimpleObjectProperty<>();

    /** Counts the rows that the user has selected. */
    final LongProperty picks = new SimpleLongProperty();

    private final RowSelection.@Nullable Ranking<R> natural;
    private final Scratch scratch;
    private final Background background;
    private final RowLog<R>.Reader reader;
    private final Lane lane;
    private Consumer<Row<R>> chosen = row -> {};
    private RowSelection<R> selection;
    private RowQuery<R> answered = RowQuery.all();
    private boolean ranked;
    private boolean hasChoice;
    private long preferred = Order.ABSENT;
    private long versionShown = -1;

    ResultTable(RowLog<R> log, RowSelection.@Nullable Ranking<R> natural, Scratch scratch, Background background) {
        this.log = log;
        this.natural = natural;
        this.scratch = scratch;
        this.background = background;
        ranked = natural == null;
        reader = log.reader();
        selection = RowSelection.all(log);
        window = new RowWindow<>(new Lines(), this::picked, background);
        lane = new Lane(background, "Sorting and searching").whenCancelled(() -> query.set(answered));
    }

    private final class Lines implements RowWindow.Rows<Row<R>> {
        @Override
        public long size() {
            return selection.size();
        }

        @Override
        public Row<R> get(long position) throws IOException {
            return reader.get(selection.place(position));
        }
    }

    /** Hears of the rows that the user selects, and not of those that are selected for the user. */
    void onChosen(Consumer<Row<R>> listener) {
        chosen = listener;
    }

    /** Selects the row at this place once the table shows it, unless another has been chosen by then. */
    void prefer(long place) {
        preferred = place;
        versionShown = -1;
    }

    private void picked(Row<R> row) {
        hasChoice = true;
        selected.set(row);
        chosen.accept(row);
        picks.set(picks.get() + 1);
    }

    /** Makes the selected row the one that the other views show. */
    public void chooseSelected() {
        if (selected.get() != null) {
            chosen.accept(selected.get());
        }
    }

    /** Upwards, then downwards, then as at first. */
    public void cycleSort(String key) {
        RowQuery<R> now = query.get();
        boolean same = now.sortKey().equals(key);
        sort(same && now.descending() ? "" : key, same && !now.descending());
    }

    public void sort(String key, boolean descending) {
        ask(query.get().sortedBy(key, descending));
    }

    /** The text must be a right {@link RowSearch}. */
    public void search(String words) {
        ask(query.get().containing(words));
    }

    /** Null shows every row again. */
    public void only(RowQuery.@Nullable Only<R> condition) {
        ask(query.get().matching(condition));
    }

    private void ask(RowQuery<R> next) {
        query.set(next);
        update();
    }

    /** Takes effect when the table is next in front. */
    void limitTo(Extent frames) {
        query.set(query.get().during(frames));
    }

    public boolean isBusy() {
        return lane.isBusy();
    }

    public long size() {
        return selection.size();
    }

    /** Up to {@code count} rows from a position on. */
    List<Row<R>> rows(long first, int count) throws IOException {
        List<Row<R>> rows = new ArrayList<>();
        for (long position = first; position < Math.min(size(), first + count); position++) {
            rows.add(reader.get(selection.place(position)));
        }
        return rows;
    }

    /** The places in the log of the rows at some positions, as work for another thread. */
    Lane.Work<BitSet> placesOf(BitSet positions) {
        RowSelection<R> rows = selection;
        // While a capture grows the order is replaced now and then, so a few rows are looked up before that can happen.
        if (positions.cardinality() <= LOOKED_UP_AT_ONCE) {
            try {
                BitSet places = rows.placesOf(positions);
                return () -> places;
            } catch (IOException e) {
                return () -> {
                    throw e;
                };
            }
        }
        RowQuery<R> same = answered;
        return () -> {
            try (RowSelection<R> own = select(same)) {
                return own.placesOf(positions);
            }
        };
    }

    /** The query that the rows now answer. */
    RowQuery<R> answered() {
        return answered;
    }

    /** The rows that a query gives now. Off the window's thread. */
    RowSelection<R> select(RowQuery<R> wanted) throws IOException {
        return RowSelection.of(log, wanted, natural, scratch);
    }

    void update() {
        RowQuery<R> wanted = query.get();
        long version = log.version();
        lane.keepFresh(
                wanted,
                natural == null && wanted.equals(RowQuery.all()) ? 0 : version,
                () -> select(wanted),
                fresh -> take(wanted, fresh));
        if (version != versionShown && answered.equals(wanted) && ranked) {
            show();
        }
    }

    /** A new order starts at its top. A new search keeps the selected row if it can. */
    private void take(RowQuery<R> wanted, RowSelection<R> fresh) {
        boolean sorted = !wanted.sortKey().equals(answered.sortKey()) || wanted.descending() != answered.descending();
        boolean asked = !wanted.during(answered.within()).equals(answered);
        Lane.discard(selection);
        selection = fresh;
        answered = wanted;
        ranked = true;
        if (sorted) {
            selected.set(null);
        }
        show();
        if (asked) {
            window.reveal(window.selected());
            chooseSelected();
        }
    }

    private void show() {
        versionShown = log.version();
        try {
            long position = selected.get() == null
                    ? Order.ABSENT
                    : selection.positionOf(selected.get().index());
            long first = hasChoice || preferred == Order.ABSENT ? Order.ABSENT : selection.positionOf(preferred);
            if (first != Order.ABSENT) {
                position = first;
                preferred = Order.ABSENT;
            }
            if (position != Order.ABSENT && (position == window.selected() || window.isInView(position))) {
                window.relocate(position);
            } else if (size() > 0) {
                position = Math.max(0, position);
                window.reveal(position);
            } else {
                window.relocate(RowWindow.NONE);
            }
            selected.set(size() == 0 ? null : reader.get(selection.place(position)));
        } catch (IOException e) {
            background.report("Cannot read the table", e);
        }
    }

    /** Selects a row by its place in the log, for the user. {@code insist} drops a search that hides it. */
    void reveal(long place, boolean insist) {
        try {
            if (place < 0
                    || place >= log.size()
                    || (selected.get() != null && selected.get().index() == place)) {
                return;
            }
            hasChoice = true;
            long position = selection.positionOf(place);
            if (position != Order.ABSENT) {
                window.reveal(position);
            } else if (insist) {
                ask(query.get().containing("").matching(null));
            }
            if (position != Order.ABSENT || isBusy()) {
                selected.set(reader.get(place));
            }
        } catch (IOException e) {
            background.report("Cannot read the table", e);
        }
    }

    /** Selects a row by its place in the log, as the user's own choice. */
    public void selectPlace(long place) {
        reveal(place, true);
        chooseSelected();
    }

    void close() {
        lane.stop();
        Lane.discard(selection);
    }
}
