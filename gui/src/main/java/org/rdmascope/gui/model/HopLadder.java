package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.Row;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.output.stats.Ladder;

/** The packets of the selected hop on their way through the taps. */
public final class HopLadder {
    public final ObjectProperty<Ladder> shown = new SimpleObjectProperty<>(Ladder.EMPTY);

    private final IndexedCapture capture;
    private final ResultTable<PathHop> hops;
    private final Lane lane;

    HopLadder(IndexedCapture capture, ResultTable<PathHop> hops, Background background) {
        this.capture = capture;
        this.hops = hops;
        lane = new Lane(background, "Drawing");
        hops.selected.addListener((property, before, row) -> update());
    }

    void update() {
        Row<PathHop> row = hops.selected.get();
        if (row == null) {
            lane.stop();
            shown.set(Ladder.EMPTY);
        } else {
            lane.keepFresh(row.index(), capture.hops().version(), () -> ladderOf(row.value()), shown::set);
        }
    }

    private Ladder ladderOf(PathHop hop) throws IOException {
        List<Row<PathHop>> bothWays =
                capture.hops().reader().find(Extent.ALL, other -> other.joins(hop.from(), hop.to()), Integer.MAX_VALUE);
        return capture.trails().ladder(hop, bothWays.stream().map(Row::value).toList());
    }

    void close() {
        lane.stop();
    }
}
