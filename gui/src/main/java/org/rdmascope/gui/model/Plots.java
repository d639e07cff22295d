package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.plot.Plot;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.model.ConnectionResult;

/** The four plots of a connection over one span of time, folded to the width of the screen. */
public final class Plots {
    private static final int THROUGHPUT_COLUMNS = 160;
    private static final int MARGIN_PARTS = 100;

    public final Zoom zoom = new Zoom();

    /** Makes throughput and latency cover every connection. */
    public final BooleanProperty allConnections = new SimpleBooleanProperty();

    public final ObjectProperty<List<Plot>> plots = new SimpleObjectProperty<>(List.of());

    private record Request(int connection, boolean all, Zoom.Interval time, int columns) {}

    private final IndexedCapture capture;
    private final IntegerProperty connection;
    private final Lane lane;
    private final Background background;
    private final RowLog<ConnectionResult>.Reader rows;
    private int columns = 600;
    private boolean measuring;

    Plots(IndexedCapture capture, IntegerProperty connection, Background background) {
        this.capture = capture;
        this.connection = connection;
        this.background = background;
        rows = capture.connections().reader();
        lane = new Lane(background, "Plotting");
        zoom.shown.addListener((property, before, now) -> update());
        allConnections.addListener((property, before, now) -> update());
    }

    public void setColumns(int count) {
        columns = Math.max(50, count);
    }

    /** The time that the axis counts from. */
    public long zero() {
        return capture.store().firstTime();
    }

    public boolean isBusy() {
        return lane.isBusy();
    }

    void update() {
        PlotData data = capture.plots();
        PlotData.Extent extent = measuring || connection.get() == 0 ? null : extent();
        if (extent == null) {
            return;
        }
        measuring = true;
        long margin = (extent.to() - extent.from()) / MARGIN_PARTS;
        zoom.setWhole(extent.from() - margin, extent.to() + margin);
        measuring = false;
        Request request = new Request(connection.get(), allConnections.get(), zoom.shown.get(), columns);
        // The whole axis is the same subject however it grows, or a long plot would never be finished.
        Object subject = zoom.isZoomed()
                ? request
                : new Request(request.connection(), request.all(), new Zoom.Interval(0, 0), columns);
        lane.keepFresh(subject, data.version(), () -> plot(data, request), plots::set);
    }

    /** The connection's own time, so that a short one in a long capture fills the plot. */
    private PlotData.@Nullable Extent extent() {
        try {
            if (allConnections.get() || connection.get() > capture.connections().size()) {
                return capture.plots().extent();
            }
            ConnectionResult shown = rows.get(connection.get() - 1L).value();
            return new PlotData.Extent(shown.first().time(), shown.last().time());
        } catch (IOException e) {
            background.report("Cannot read the table", e);
            return null;
        }
    }

    private static List<Plot> plot(PlotData data, Request request) throws IOException {
        List<Plot> all = new ArrayList<>();
        for (Plot.Measure measure : Plot.Measure.values()) {
            boolean summed = request.all() && (measure == Plot.Measure.THROUGHPUT || measure == Plot.Measure.LATENCY);
            all.add(data.plot(
                    measure,
                    summed ? 0 : request.connection(),
                    request.time().from(),
                    request.time().to(),
                    measure == Plot.Measure.THROUGHPUT ? THROUGHPUT_COLUMNS : request.columns()));
        }
        return all;
    }

    void close() {
        lane.stop();
    }
}
