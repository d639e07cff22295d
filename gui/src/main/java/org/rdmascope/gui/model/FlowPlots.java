package org.rdmascope.gui.model;

import java.util.List;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.FlowSurvey;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.plot.CongestionLog;
import org.rdmascope.browse.plot.FlowKey;
import org.rdmascope.model.flow.FlowResult;

/** What the Flows tab draws under its table. */
public final class FlowPlots {
    public final ObjectProperty<FlowSurvey> survey = new SimpleObjectProperty<>(FlowSurvey.EMPTY);
    public final ObjectProperty<List<CongestionLog.Counts>> signs = new SimpleObjectProperty<>(List.of());

    private record Singled(Set<FlowKey> slow, @Nullable FlowKey selected) {}

    private final IndexedCapture capture;
    private final ResultTable<FlowResult> flows;
    private final Lane surveying;
    private final Lane counting;

    FlowPlots(IndexedCapture capture, ResultTable<FlowResult> flows, Background background) {
        this.capture = capture;
        this.flows = flows;
        surveying = new Lane(background, "Plotting");
        counting = new Lane(background, "Plotting");
    }

    void update() {
        surveying.keepFresh(
                this,
                capture.flows().version() + (capture.report() == null ? 0 : 1),
                () -> FlowSurvey.of(capture),
                fresh -> {
                    survey.set(fresh);
                    count();
                });
        count();
    }

    private void count() {
        Row<FlowResult> row = flows.selected.get();
        Singled wanted = new Singled(
                survey.get().slow().keySet(),
                row == null ? null : FlowKey.of(row.value().id()));
        counting.keepFresh(
                wanted,
                capture.version(),
                () -> capture.congestion().counts(wanted.slow(), wanted.selected()),
                signs::set);
    }

    void close() {
        surveying.stop();
        counting.stop();
    }
}
