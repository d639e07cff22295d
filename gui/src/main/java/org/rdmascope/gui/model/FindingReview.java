package org.rdmascope.gui.model;

import java.util.List;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.FindingDetail;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.output.report.SequenceDiagram;
import org.rdmascope.store.PacketStore;

/** The findings, worst first, and the packets around the selected one. */
public final class FindingReview {
    public final ResultTable table;

    /** Null while there is none. */
    public final ObjectProperty<FindingDetail> finding = new SimpleObjectProperty<>();

    public final ObjectProperty<List<SequenceDiagram.Arrow>> arrows = new SimpleObjectProperty<>(List.of());

    private final PacketStore store;
    private final Lane lane;

    FindingReview(IndexedCapture capture, Background background) {
        table = new ResultTable(
                capture.findings(), RowQuery.ALL.sortedBy(FindingDetail.RANK, false), capture.scratch(), background);
        store = capture.store();
        lane = new Lane(background, "Drawing");
        table.selected.addListener((property, before, row) -> show(row == null ? null : FindingDetail.of(row)));
    }

    private void show(@Nullable FindingDetail next) {
        if (Objects.equals(next, finding.get())) {
            return;
        }
        finding.set(next);
        lane.stop();
        if (next == null || next.connection() == 0) {
            arrows.set(List.of());
        } else {
            lane.run(
                    () -> new SequenceDiagram(store.reader(), store.count(), next.connection())
                            .around(next.frames().stream().sorted().toList()),
                    arrows::set);
        }
    }

    void close() {
        lane.stop();
        table.close();
    }
}
