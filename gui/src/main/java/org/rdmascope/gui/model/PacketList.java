package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.rdmascope.browse.ColourRule;
import org.rdmascope.browse.FrameSelection;
import org.rdmascope.browse.PacketRow;
import org.rdmascope.browse.PacketRows;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.PacketStore;

/** The packet list: its filter, its selection and its marks. */
public final class PacketList {
    public final RowWindow<PacketRow> window;

    /** Null until a packet is selected. It stays while a filter hides it. */
    public final ObjectProperty<PacketRow> selected = new SimpleObjectProperty<>();

    /** The filter in force; empty for none. */
    public final StringProperty filter = new SimpleStringProperty("");

    public final ObjectProperty<PacketRows.Style> style = new SimpleObjectProperty<>();

    public final Marks marks = new Marks();

    private final Reading reading;
    private final PacketStore store;
    private final Preferences preferences;
    private final Background background;
    private final Lane scanning;
    private Displayed displayed;
    private PacketRows rows;
    private long reference;
    private boolean scanSeesAll;

    /** The frame to select, or the nearest to it, once the filter or the reading has come that far; else 0. */
    private long awaited;

    PacketList(Reading reading, Preferences preferences, Background background) {
        this.reading = reading;
        this.preferences = preferences;
        this.background = background;
        store = reading.capture.store();
        displayed = new Displayed(store, "", null);
        style.set(preferredStyle());
        rows = new PacketRows(store, style.get());
        window = new RowWindow<>(new Lines(), this::chosen, background);
        scanning = new Lane(background, "Filtering")
                .measuredBy(() -> (double) displayed.scanned() / (double) Math.max(1, store.count()))
                .whenCancelled(this::clearFilter);
    }

    private final class Lines implements RowWindow.Rows<PacketRow> {
        @Override
        public long size() {
            return displayed.size();
        }

        @Override
        public PacketRow get(long position) throws IOException {
            return rows.row(displayed.frame(position), displayed.frame(Math.max(0, position - 1)));
        }
    }

    private void chosen(PacketRow row) {
        awaited = 0;
        selected.set(row);
    }

    private PacketRows.Style preferredStyle() {
        List<ColourRule> rules = preferences.colouring.get()
                ? Stream.concat(preferences.colourRules.stream(), ColourRule.STANDARD.stream())
                        .toList()
                : List.of();
        return new PacketRows.Style(preferences.timeFormat.get(), reference, List.copyOf(preferences.columns), rules);
    }

    void restyle() {
        rows = new PacketRows(store, preferredStyle());
        window.refresh();
        style.set(rows.style());
    }

    /** Makes times count from the selected packet, or from the first one again. */
    public void toggleTimeReference() {
        reference = reference == selectedFrame() ? 0 : selectedFrame();
        restyle();
    }

    /** 0 if there is none. */
    public long selectedFrame() {
        return selected.get() == null ? 0 : selected.get().frame();
    }

    public long displayedCount() {
        return displayed.size();
    }

    Displayed displayed() {
        return displayed;
    }

    public boolean isFiltering() {
        return displayed.scanned() < store.count();
    }

    /** The first rows show at once; the selection moves to the nearest packet that passes. */
    public void applyFilter(String text) throws FilterException {
        String wanted = text.strip();
        Filter compiled = Filter.compile(wanted);
        scanSeesAll = reading.hasEnded();
        try {
            show(new Displayed(
                    store,
                    wanted,
                    wanted.isEmpty() ? null : new FrameSelection(store, compiled, reading.capture.scratch())));
        } catch (IOException e) {
            background.report("Filtering failed", e);
        }
    }

    /** For a filter that the program made. */
    void applyKnownFilter(String text) {
        try {
            applyFilter(text);
        } catch (FilterException e) {
            background.report(new Problem("Cannot filter on that", e.getMessage() + "\n\n" + text));
        }
    }

    public void clearFilter() {
        show(new Displayed(store, "", null));
    }

    private void show(Displayed next) {
        close();
        displayed = next;
        filter.set(next.filter());
        awaited = awaited != 0 || window.followsEnd.get() ? awaited : Math.max(1, selectedFrame());
        window.relocate(RowWindow.NONE);
        update();
    }

    /** Selects a frame, and drops a filter that hides it. */
    public void goTo(long frame) {
        try {
            if (frame < 1 || (frame > store.count() && reading.hasEnded())) {
                background.notice.set("There is no frame " + frame + ".");
                return;
            }
            awaited = frame;
            if (frame <= store.count()
                    && !displayed.compile().test(store.reader().read(frame))) {
                clearFilter();
                background.notice.set(
                        "The filter hid frame " + frame + ", so it was cleared. It is in the filter history.");
            } else if (frame <= store.count()) {
                // The details need not wait for the filter to come this far.
                selected.set(rows.row(frame, frame));
            }
            update();
        } catch (IOException e) {
            background.report("Cannot read the capture", e);
        }
    }

    public void goToMark(int direction) {
        marks.next(selectedFrame(), direction).ifPresent(this::goTo);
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
        FrameSelection selection = displayed.selection();
        if (selection != null && !scanSeesAll && reading.hasEnded() && selection.needsHindsight()) {
            applyKnownFilter(displayed.filter());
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
        try {
            if (awaited != 0 && displayed.size() > 0) {
                long position = displayed.ceiling(awaited);
                boolean noneWillFollow = !isFiltering() && (reading.hasEnded() || awaited <= store.count());
                if (position < displayed.size() || noneWillFollow) {
                    window.select(position);
                    return;
                }
            }
            window.refresh();
        } catch (IOException e) {
            background.report("Cannot read the capture", e);
        }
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
        Lane.discard(displayed);
    }
}
