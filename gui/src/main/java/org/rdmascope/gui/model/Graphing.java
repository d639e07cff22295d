package org.rdmascope.gui.model;

import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.plot.IoGraph;
import org.rdmascope.store.PacketStore;

/** The I/O graph's curves, which are counted again while it is on the screen. */
public final class Graphing {
    public final ObservableList<IoGraph.Curve> curves = FXCollections.observableArrayList();
    /** In nanoseconds; 0 for one that suits the capture. */
    public final ObjectProperty<Long> interval = new SimpleObjectProperty<>(0L);

    public final BooleanProperty onlyRange = new SimpleBooleanProperty();
    public final BooleanProperty onScreen = new SimpleBooleanProperty();
    /** Null while there is nothing to draw. */
    public final ObjectProperty<IoGraph> graph = new SimpleObjectProperty<>();

    private record Wanted(List<IoGraph.Curve> curves, long interval, Extent frames) {}

    private final PacketStore store;
    private final Selection selection;
    private final Lane lane;
    private volatile double progress;

    Graphing(PacketStore store, Selection selection, Background background) {
        this.store = store;
        this.selection = selection;
        lane = new Lane(background, "Counting").measuredBy(() -> progress);
    }

    /** {@code hasEnded} asks for a last count, since the end of a capture adds to what is known of its frames. */
    void update(boolean hasEnded) {
        if (!onScreen.get() || curves.isEmpty() || store.count() == 0) {
            lane.stop();
            graph.set(null);
            return;
        }
        Wanted wanted =
                new Wanted(List.copyOf(curves), interval.get(), onlyRange.get() ? selection.frames() : Extent.ALL);
        lane.keepFresh(
                wanted,
                2 * store.count() + (hasEnded ? 1 : 0),
                () -> IoGraph.of(store, wanted.frames(), wanted.curves(), wanted.interval(), done -> progress = done),
                graph::set);
    }

    void close() {
        lane.stop();
    }
}
