package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.Trail;
import org.rdmascope.output.report.PathStory;
import org.rdmascope.output.report.Report;
import org.rdmascope.text.Words;

/** What happened between each two taps, and a ladder around the first packet that died. */
final class PathPane implements Page {
    private final OpenCapture open;
    private final TablePane<PathHop> table;
    private final ScrollPane ladder = Nodes.scrolling(new VBox());
    private final SplitPane root;
    private boolean drawn;

    PathPane(ViewContext context) {
        open = context.open();
        table = new TablePane<>(
                context, open.hops, "No two taps saw the same packets. Open the captures of both ends together.");
        List<TableField<Row<PathHop>>> fields = new ArrayList<>(table.shownFields());
        fields.removeIf(field -> field.key.endsWith("stream"));
        table.setFields(fields);
        table.styleRows(hop -> hop.hasFault() ? "tone-red" : "");
        VBox story = context.sheet("hop-story");
        // Its frames are those of a tap's own file, so they are no links.
        open.hops.selected.subscribe(row -> story.getChildren()
                .setAll(
                        row == null
                                ? List.of()
                                : List.of(
                                        Nodes.paragraph(
                                                Words.printable(PathStory.heading(row.value())), Styles.TEXT_BOLD),
                                        Nodes.lines(PathStory.lines(row.value()), Nodes::paragraph),
                                        Ways.frames(open, open.hops))));
        root = context.split(
                "path",
                Orientation.VERTICAL,
                0.2,
                table,
                context.split("path.ladder", Orientation.HORIZONTAL, 0.4, Nodes.scrolling(story), ladder));
    }

    @Override
    public void tick() {
        Report report = open.capture.report();
        if (!drawn && report != null && !report.ladder().rungs().isEmpty()) {
            drawn = true;
            ladder.setContent(Nodes.named("ladder", new LadderDrawing(report.ladder(), open)));
            List<Trail> rungs = report.ladder().rungs();
            long beforeTheLoss = rungs.stream().takeWhile(Trail::arrived).count();
            ladder.setVvalue(beforeTheLoss == rungs.size() ? 0 : (double) beforeTheLoss / rungs.size());
        }
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }
}
