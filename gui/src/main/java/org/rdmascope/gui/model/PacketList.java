package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.FrameSelection;
import org.rdmascope.browse.ListFacts;
import org.rdmascope.browse.Order;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketRows;
import org.rdmascope.browse.PacketSort;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.TimeFormat;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;

/** The packet list: its filter, its order, its selection and its marks. */
public final class PacketList {
    public final RowWindow<PacketRow> window;
    /** Null until a packet is selected. It stays while a filter hides it. */
    public final ObjectProperty<PacketRow> selected = new SimpleObjectProperty<>();
    /** The filter in force; empty for none. */
    public final StringProperty filter = new SimpleStringProperty("");

    public final ObjectProperty<PacketSort> sort = new SimpleObjectProperty<>(PacketSort.NONE);
    public final ObjectProperty<PacketRows.Style> style = new SimpleObjectProperty<>();
    public final Marks marks = new Marks();
    /** Changes when other frames are displayed, or in another order. */
    final ObjectProperty<Displayed> displayed;

    /** A filter that the program made, with the frames outside of which it passes none. */
    record Bounded(String filter, Extent frames) {}

    private record Sorting(PacketSort sort, TimeFormat time, Displayed frames) {}

    private final Reading reading;
    private final PacketStore store;
    private final Preferences preferences;
    private final Background background;
    private final Lane scanning;
    private final Lane sorting;
    private PacketRows rows;
    private PacketSort sortInForce = PacketSort.NONE;
    private Extent range = Extent.ALL;
    private Bounded bounded = new Bounded("", Extent.ALL);
    private long reference;
    private boolean scanSeesAll;
    private volatile double sortProgress;
    /** The frame to select, or the nearest to it, once the filter or the reading has come that far; else 0. */
    private long awaited;

    PacketList(Reading reading, Preferences preferences, Background background) {
        this.reading = reading;
        this.preferences = preferences;
        this.background = background;
        store = reading.capture.store();
        displayed = new SimpleObjectProperty<>(Displayed.all(store));
        style.set(preferredStyle());
        rows = new PacketRows(store, style.get());
        window = new RowWindow<>(new Lines(), this::chosen, background);
        scanning = new Lane(background, "Filtering")
                .measuredBy(() -> (double) displayed.get().scanned() / (double) Math.max(1, store.count()))
                .whenCancelled(this::clearFilter);
        sorting = new Lane(background, "Sorting")
                .measuredBy(() -> sortProgress)
                .whenCancelled(() -> sortBy(PacketSort.NONE));
    }

    private final class Lines implements RowWindow.Rows<PacketRow> {
        @Override
        public long size() {
            return displayed.get().size();
        }

        @Override
        public PacketRow get(long position) throws IOException {
            return rows.row(displayed.get().frame(position), displayed.get().beforePosition(position));
        }
    }

    private void chosen(PacketRow row) {
        awaited = 0;
        selected.set(row);
    }

    private PacketRows.Style preferredStyle() {
        ListFacts facts = reading.capture.listFacts();
        List<String> fields = Stream.concat(
                        facts.hasSeveralTaps() ? Stream.of(PacketRows.TAP) : Stream.empty(),
                        preferences.columns.stream())
                .distinct()
                .toList();
        return new PacketRows.Style(
                preferences.timeFormat.get(),
                reference,
                fields,
                preferences.colouring.get() ? preferences.allColourRules() : List.of(),
                facts);
    }

    void restyle() {
        rows = new PacketRows(store, preferredStyle());
        window.refresh();
        style.set(rows.style());
        keepSorted();
    }

    /** Makes times count from the selected packet, or from the first one again. */
    public void toggleTimeReference() {
        reference = reference == selectedFrame() ? 0 : selectedFrame();
        restyle();
    }

    /** Takes over what the user did to an earlier reading of the same file. */
    void adopt(PacketList earlier) {
        marks.addAll(earlier.marks.copy());
        sort.set(earlier.sort.get());
        reference = earlier.reference;
        restyle();
    }

    /** 0 if there is none. */
    public long selectedFrame() {
        return selected.get() == null ? 0 : selected.get().frame();
    }

    /** The selected frames. It reads the disk, and may be asked on any thread. */
    Lane.Work<BitSet> selectedFrames() {
        Displayed shown = displayed.get();
        BitSet positions = window.selectedPositions();
        long hidden = positions.isEmpty() ? selectedFrame() : 0;
        return () -> {
            BitSet frames = new BitSet();
            for (int position = positions.nextSetBit(0); position >= 0; position = positions.nextSetBit(position + 1)) {
                Interrupts.check();
                frames.set(Math.toIntExact(shown.frame(position)));
            }
            frames.set(Math.toIntExact(hidden), hidden != 0);
            return frames;
        };
    }

    /** A display filter for the selected packet's value in a column. */
    public Optional<String> condition(String column) {
        try {
            return selectedFrame() == 0 ? Optional.empty() : rows.condition(selectedFrame(), column);
        } catch (IOException e) {
            unreadable(e);
            return Optional.empty();
        }
    }

    public long displayedCount() {
        return displayed.get().size();
    }

    public GrammarFields grammarFields() {
        return store.grammarFields();
    }

    public boolean isFiltering() {
        return displayed.get().scanned() < store.count();
    }

    /** The first rows show at once; the selection moves to the nearest packet that passes. */
    public void applyFilter(String text) throws FilterException {
        String wanted = text.strip();
        Filter unused = Filter.compile(wanted, grammarFields());
        show(wanted);
    }

    /** For a filter that the program made. */
    void applyKnownFilter(String text) {
        try {
            applyFilter(text);
        } catch (FilterException e) {
            background.report(new Problem("Cannot filter on that", e.getMessage() + "\n\n" + text));
        }
    }

    /** Lets the next use of this filter skip the rest of the capture. */
    void expect(Bounded known) {
        bounded = known;
    }

    Bounded bounded() {
        return bounded;
    }

    public void clearFilter() {
        show("");
    }

    void limitTo(Extent frames) {
        range = frames;
        show(filter.get());
    }

    private void show(String text) {
        try {
            Displayed next = Displayed.of(
                    store,
                    text,
                    bounded.filter().equals(text) ? bounded.frames().within(range) : range,
                    reading.capture.scratch());
            scanSeesAll = reading.hasEnded();
            close();
            sortInForce = PacketSort.NONE;
            awaited = awaited != 0 || window.followsEnd.get() ? awaited : Math.max(1, selectedFrame());
            displayed.set(next);
            filter.set(text);
            window.relocate(RowWindow.NONE);
            update();
        } catch (IOException e) {
            background.report("Filtering failed", e);
        }
    }

    /** Upwards, then downwards, then as captured. */
    public void cycleSort(String column) {
        boolean same = sort.get().column().equals(column);
        sortBy(same && sort.get().descending() ? PacketSort.NONE : new PacketSort(column, same));
    }

    public void sortBy(PacketSort wanted) {
        sort.set(wanted);
        if (wanted.equals(PacketSort.NONE)) {
            sorting.stop();
            reorder(wanted, null);
        }
        keepSorted();
    }

    /** The list stays usable in its old order meanwhile. Sorting waits for a filter, unless packets keep coming. */
    private void keepSorted() {
        Sorting wanted =
                new Sorting(sort.get(), style.get().time(), displayed.get().in(null));
        if (!wanted.sort().equals(PacketSort.NONE) && !(isFiltering() && reading.hasEnded())) {
            long count = wanted.frames().size();
            sorting.keepFresh(
                    wanted,
                    2 * count + (reading.hasEnded() ? 1 : 0),
                    () -> wanted.sort()
                            .order(
                                    store,
                                    wanted.frames()::captured,
                                    count,
                                    wanted.time(),
                                    reading.capture.scratch(),
                                    done -> sortProgress = done),
                    order -> reorder(wanted.sort(), order));
        }
    }

    /** As in Wireshark, the selected packet stays selected and in view. */
    private void reorder(PacketSort by, @Nullable Order order) {
        Order old = displayed.get().order();
        displayed.set(displayed.get().in(order));
        if (old != null) {
            Lane.discard(old);
        }
        try {
            long position = window.selected() == RowWindow.NONE
                    ? RowWindow.NONE
                    : displayed.get().ceiling(selectedFrame());
            if (by.equals(sortInForce) || position == RowWindow.NONE) {
                window.relocate(position);
            } else {
                window.reveal(position);
            }
        } catch (IOException e) {
            unreadable(e);
        }
        sortInForce = by;
    }

    /** Selects a frame, and drops a filter that hides it. */
    public void goTo(long frame) {
        if (frame < 1 || (frame > store.count() && reading.hasEnded())) {
            background.notice.set("There is no frame " + frame + ".");
        } else if (!reveal(frame)) {
            awaited = frame;
            clearFilter();
            background.notice.set(
                    "The filter hid frame " + frame + ", so it was cleared. It is in the filter history.");
        }
    }

    /** Selects a frame. Returns false if the filter hides it, so that only its details show. */
    boolean reveal(long frame) {
        try {
            boolean passes = frame > store.count()
                    || displayed.get().test().test(store.reader().read(frame));
            awaited = passes ? frame : 0;
            if (frame <= store.count()) {
                // The details need not wait for the filter to come this far.
                selected.set(rows.row(frame, displayed.get().before(frame)));
            }
            if (passes) {
                update();
            } else {
                window.relocate(RowWindow.NONE);
            }
            return passes;
        } catch (IOException e) {
            unreadable(e);
            return true;
        }
    }

    /** Turns on or off the scrolling to each new packet. */
    public void toggleFollowing() {
        awaited = 0;
        window.followsEnd.set(!window.followsEnd.get());
        window.refresh();
    }

    /** Selects this frame or the nearest that is displayed, once that is known. 0 does nothing. */
    void seek(long frame) {
        if (frame != 0) {
            awaited = frame;
            update();
        }
    }

    /** Takes in the packets that have been read, and those that the filter has passed. */
    void update() {
        if (!reading.capture.listFacts().equals(style.get().facts())) {
            restyle();
        }
        FrameSelection selection = displayed.get().selection();
        if (selection != null && !scanSeesAll && reading.hasEnded() && selection.needsHindsight()) {
            show(filter.get());
            return;
        }
        if (selection != null && !scanning.isBusy() && isFiltering()) {
            scanning.run(
                    () -> {
                        selection.scan();
                        return true;
                    },
                    done -> showProgress());
        }
        showProgress();
    }

    private void showProgress() {
        keepSorted();
        try {
            if (awaited != 0 && displayedCount() > 0) {
                long position = displayed.get().ceiling(awaited);
                boolean noneWillFollow = !isFiltering() && (reading.hasEnded() || awaited <= store.count());
                if (position < displayedCount() || noneWillFollow) {
                    window.select(position);
                    return;
                }
            }
            window.refresh();
        } catch (IOException e) {
            unreadable(e);
        }
    }

    /** Whether there is work to take up even though the capture has not changed. */
    boolean needsUpdate() {
        return isFiltering()
                || awaited != 0
                || (!sorting.isBusy() && !sort.get().equals(PacketSort.NONE) && !isSortedWhole());
    }

    private boolean isSortedWhole() {
        Order order = displayed.get().order();
        return order != null && order.size() == displayedCount() && sortInForce.equals(sort.get());
    }

    private void unreadable(IOException cause) {
        background.report("Cannot read the capture", cause);
    }

    /** The user has scrolled, so a selection that is still to come must not pull the list away. */
    public void forgetAwaited() {
        awaited = 0;
    }

    boolean awaitsFrame() {
        return awaited != 0;
    }

    void close() {
        scanning.stop();
        sorting.stop();
        Lane.discard(displayed.get());
    }
}
