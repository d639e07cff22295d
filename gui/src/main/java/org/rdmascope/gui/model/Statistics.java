package org.rdmascope.gui.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.StringProperty;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.output.compare.ComparedCaptures;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.output.stats.Endpoints;

/** The answers that the Statistics menu and a comparison ask for, each worked out in the background over the chosen time range. */
public final class Statistics {

    private final Reading reading;
    private final Selection selection;
    private final StringProperty displayFilter;
    private final Background background;
    private final List<Recount<?>> counts = new ArrayList<>();
    private final Lane lane;

    Statistics(Reading reading, Selection selection, StringProperty displayFilter, Background background) {
        this.displayFilter = displayFilter;
        this.background = background;
        this.reading = reading;
        this.selection = selection;
        lane = new Lane(background, "Counting");
    }

    public void properties(Consumer<List<Line>> done) {
        lane.run(() -> PacketStatistics.properties(reading.capture, reading.origin.files()), done);
    }

    public Recount<List<PacketStatistics.Layer>> hierarchy() {
        return start(PacketStatistics::hierarchy);
    }

    public Recount<Map<Conversations.Kind, List<Endpoints.Row>>> endpoints() {
        return start(PacketStatistics::endpoints);
    }

    private <T> Recount<T> start(Recount.Count<T> count) {
        Recount<T> recount = new Recount<>(count, reading, background);
        counts.add(recount);
        update();
        return recount;
    }

    void update() {
        counts.removeIf(Recount::isClosed);
        counts.forEach(count -> count.update(displayFilter.get(), selection.frames()));
    }

    public void compareWith(Path good, Consumer<ComparedCaptures> done) {
        lane.run(
                "Cannot compare with " + good.getFileName(),
                () -> reading.capture.comparedWith(good, reading.options),
                done);
    }

    void close() {
        counts.forEach(Recount::close);
        lane.stop();
    }
}
