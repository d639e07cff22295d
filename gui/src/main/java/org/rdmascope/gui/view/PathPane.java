package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.model.path.Numbering;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.output.report.PathStory;
import org.rdmascope.output.stats.Ladder;
import org.rdmascope.text.Words;

/** What happened between each two taps, and a ladder around the packets that the selected hop harmed. */
final class PathPane implements Page {
    private final OpenCapture open;
    private final TablePane<PathHop> table;

    private final SplitPane root;

    PathPane(ViewContext context) {
        open = context.open();
        table = new TablePane<>(
                context, open.hops, "No two taps saw the same packets. Open the captures of both ends together.");
        List<TableField<Row<PathHop>>> fields = new ArrayList<>(table.shownFields());
        fields.removeIf(field -> field.key.endsWith("stream"));
        table.setFields(fields);
        table.styleRows(hop -> hop.hasFault() ? "tone-red" : "");
        VBox story = context.sheet("hop-story");

        open.hops.selected.subscribe(row -> story.getChildren()
                .setAll(
                        row == null
                                ? List.of()
                                : List.of(
                                        Nodes.paragraph(
                                                Words.printable(PathStory.heading(row.value())), Styles.TEXT_BOLD),
                                        context.lines(PathStory.lines(row.value(), Numbering.CAPTURE)),
                                        Ways.frames(open, open.hops))));
        root = context.split(
                "path",
                Orientation.VERTICAL,
                0.2,
                table,
                context.split("path.ladder", Orientation.HORIZONTAL, 0.4, Nodes.scrolling(story), ladder()));
    }

    /** The drawing under its buttons. */
    private Region ladder() {
        LadderDrawing drawing = Nodes.named("ladder", new LadderDrawing(open));
        HBox steps = new HBox(
                Nodes.named(
                        "previous-mishap",
                        Nodes.iconButton(
                                Feather.CHEVRON_UP, "The previous packet that came to harm", () -> drawing.step(-1))),
                Nodes.named(
                        "next-mishap",
                        Nodes.iconButton(
                                Feather.CHEVRON_DOWN, "The next packet that came to harm", () -> drawing.step(1))));
        Label count = Nodes.named("ladder-count", Nodes.whole(Nodes.label("", Styles.TEXT_MUTED)));
        Label hint = Legend.hint("A dashed line stands for packets that are left out");
        hint.setTooltip(new Tooltip(hint.getText()));
        open.ladder.shown.subscribe(ladder -> {
            long lost = ladder.rungs().stream().filter(Ladder.Rung::isLoss).count();
            count.setText(
                    Words.count(ladder.rungs().size(), "packet") + " drawn, " + (lost == 0 ? "none" : lost) + " lost");
            steps.setDisable(ladder.rungs().stream().allMatch(rung -> rung.mishap() == null));
            drawing.show(ladder);
        });
        return new BorderPane(drawing, Nodes.bar(steps, count, Nodes.spacer(), hint), drawing.bar, null, null);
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
