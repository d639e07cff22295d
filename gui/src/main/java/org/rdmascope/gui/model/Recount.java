package org.rdmascope.gui.model;

import java.io.IOException;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.packet.filter.Filter;

/** A count over the packets that is made again when the display filter, the time range or the capture changes. */
public final class Recount<T> {
    /** With what it was counted over: the filter is empty for none. */
    public record Result<T>(T value, String filter, boolean isOfRange) {}

    interface Count<T> {
        T of(PacketStatistics packets, Extent frames, Filter filter) throws IOException;
    }

    private record Scope(String filter, Extent frames) {}

    /** Null until the first count has ended. */
    public final ObjectProperty<Result<T>> result = new SimpleObjectProperty<>();

    public final BooleanProperty followsFilter = new SimpleBooleanProperty(true);

    private final Count<T> count;
    private final Reading reading;
    private final Lane lane;
    private volatile double progress;
    private boolean closed;

    Recount(Count<T> count, Reading reading, Background background) {
        this.count = count;
        this.reading = reading;
        lane = new Lane(background, "Counting").measuredBy(() -> progress);
    }

    void update(String displayFilter, Extent frames) {
        Scope scope = new Scope(followsFilter.get() ? displayFilter : "", frames);
        lane.keepFresh(
                scope,
                2 * reading.capture.store().count() + (reading.hasEnded() ? 1 : 0),
                () -> count.of(
                        new PacketStatistics(reading.capture.store(), done -> progress = done),
                        frames,
                        Displayed.compile(scope.filter(), reading.capture.store())),
                value -> result.set(new Result<>(value, scope.filter(), !frames.equals(Extent.ALL))));
    }

    boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        lane.stop();
    }
}
