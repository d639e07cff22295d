package org.rdmascope.gui.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.PacketStatistics;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.output.stats.Endpoints;

/** The answers that the Statistics menu and a comparison ask for, each worked out in the background over the chosen time range. */
public final class Statistics {

    private final Reading reading;
    private final Selection selection;
    private final PacketStatistics packets;
    private final Lane lane;
    private volatile double progress;

    Statistics(Reading reading, Selection selection, Background background) {
        this.reading = reading;
        this.selection = selection;
        packets = new PacketStatistics(reading.capture.store(), done -> progress = done);
        lane = new Lane(background, "Counting").measuredBy(() -> progress);
    }

    public void properties(Consumer<List<Line>> done) {
        lane.run(() -> PacketStatistics.properties(reading.capture, reading.origin.files()), done);
    }

    public void hierarchy(Consumer<List<PacketStatistics.Layer>> done) {
        Extent frames = selection.frames();
        lane.run(() -> packets.hierarchy(frames), done);
    }

    public void endpoints(Consumer<Map<Conversations.Kind, List<Endpoints.Row>>> done) {
        Extent frames = selection.frames();
        lane.run(() -> packets.endpoints(frames), done);
    }

    public void compareWith(Path good, Consumer<List<Difference>> done) {
        progress = -1;
        lane.run(
                "Cannot compare with " + good.getFileName(),
                () -> reading.capture.comparedWith(good, reading.options),
                done);
    }

    void close() {
        lane.stop();
    }
}
