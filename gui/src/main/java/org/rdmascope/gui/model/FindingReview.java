package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.FindingLinks;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.Relations;
import org.rdmascope.browse.Row;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.output.report.SequenceDiagram;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;

/** The findings with causes above their consequences, the packets around the selected one, and their places in time. */
public final class FindingReview {
    private static final int MOST_FLAGGED = 200;

    /**
     * The selected finding with what surrounds it.
     *
     * @param decisiveFrame the one that shows it best
     */
    public record Case(
            Row<Finding> finding,
            Optional<Row<Finding>> cause,
            List<Row<Finding>> consequences,
            List<SequenceDiagram.Arrow> arrows,
            long decisiveFrame) {}

    /** One frame of a finding, on a time axis. */
    public record Flag(Row<Finding> finding, long frame, long time) {}

    public final ResultTable<Finding> table;
    /** Null while no finding is selected. */
    public final ObjectProperty<Case> shown = new SimpleObjectProperty<>();
    /** Of the first findings. */
    public final ObjectProperty<List<Flag>> flags = new SimpleObjectProperty<>(List.of());

    private final IndexedCapture capture;
    private final Lane lane;
    private final Lane flagging;

    FindingReview(IndexedCapture capture, Background background) {
        this.capture = capture;
        table = new ResultTable<>(capture.findings(), FindingLinks.ABOVE_CONSEQUENCES, capture.scratch(), background);
        lane = new Lane(background, "Drawing");
        flagging = new Lane(background, "Plotting");
        table.selected.addListener((property, before, row) -> update());
    }

    void update() {
        Row<Finding> row = table.selected.get();
        if (row == null) {
            lane.stop();
            shown.set(null);
        } else {
            lane.keepFresh(row, capture.findings().version(), () -> caseOf(row), fresh -> {
                if (!fresh.equals(shown.get())) {
                    shown.set(fresh);
                }
            });
        }
    }

    private Case caseOf(Row<Finding> row) throws IOException {
        Finding finding = row.value();
        PacketStore store = capture.store();
        FindingLinks causes = new FindingLinks(capture.findings());
        Integer connection = finding.connection();
        return new Case(
                row,
                causes.causeOf(row),
                causes.consequencesOf(row),
                connection == null
                        ? List.of()
                        : new SequenceDiagram(store.reader(), store.count(), connection).around(finding.frames()),
                new Relations(capture).decisiveFrame(finding));
    }

    void updateFlags() {
        flagging.keepFresh(
                this,
                capture.findings().version(),
                () -> {
                    StoreReader frames = capture.store().reader();
                    List<Flag> found = new ArrayList<>();
                    for (Row<Finding> row : capture.findings()
                            .reader()
                            .find(Extent.ALL, finding -> finding.severity() != Severity.INFO, MOST_FLAGGED)) {
                        for (long frame : row.value().frames()) {
                            if (frame > 0 && frame <= capture.store().count()) {
                                found.add(new Flag(row, frame, frames.frame(frame).time));
                            }
                        }
                    }
                    return found;
                },
                flags::set);
    }

    void close() {
        lane.stop();
        flagging.stop();
    }
}
