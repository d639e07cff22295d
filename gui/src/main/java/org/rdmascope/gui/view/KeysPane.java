package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.KeyLanes;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Step;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** Key chains on a time line, their table, and the steps of the selected one with the reason for each inferred step. */
final class KeysPane implements Page {
    private final ViewContext context;
    private final OpenCapture open;
    private final TablePane<ChainResult> table;
    private final KeyTimeline timeline;
    private final VBox steps;
    private final SplitPane root;
    private @Nullable Row<ChainResult> shown;

    KeysPane(ViewContext context) {
        this.context = context;
        open = context.open();
        steps = context.sheet("key-steps");
        KeyLanes model = open.keys;
        table = new TablePane<>(context, model.table, "No memory key is used in this capture.");
        table.setFields(table.fields("connection", "owner", "key", "role", "command", "invalidation"));

        timeline = Nodes.named("key-timeline", new KeyTimeline(open));
        Label extent = Nodes.label("", Styles.TEXT_MUTED);
        model.tracks.subscribe(tracks -> extent.setText(model.extent()));
        model.table.selected.subscribe(this::show);
        BorderPane lanes = new BorderPane(timeline);
        lanes.setTop(Nodes.bar(
                timeline.zoomButtons(),
                Nodes.check("Space steps evenly", model.evenlySpaced),
                extent,
                Nodes.spacer(),
                Nodes.whole(Nodes.label("seen on the wire", "badge", "badge-blue")),
                Nodes.whole(Nodes.label("inferred", "badge", "badge-inferred")),
                Legend.hint("Double-click a step to go to its frame")));
        lanes.setRight(timeline.laneBar);
        lanes.setBottom(timeline.panBar());
        root = context.split(
                "keys",
                Orientation.VERTICAL,
                0.56,
                lanes,
                context.split("keys.steps", Orientation.HORIZONTAL, 0.52, table, Nodes.scrolling(steps)));
    }

    private void show(@Nullable Row<ChainResult> life) {
        if (Objects.equals(life, shown)) {
            return;
        }
        shown = life;
        steps.getChildren().clear();
        if (life == null) {
            return;
        }
        GridPane grid = Nodes.styled(new GridPane(), "lines");
        for (Step stage : life.value().steps()) {
            Label badge = Nodes.whole(Nodes.label(
                    KeyTimeline.name(stage.kind()),
                    "badge",
                    stage.isSeen() ? "badge-" + Words.of(KeyTimeline.colour(stage)) : "badge-inferred"));
            badge.setMaxWidth(Double.MAX_VALUE);
            Node frame = Nodes.whole(Nodes.link(
                    "frame " + stage.first().frame(),
                    () -> open.navigation.jumpTo(stage.first().frame())));
            Stream.of(badge, frame).forEach(node -> GridPane.setValignment(node, VPos.TOP));
            grid.addRow(grid.getRowCount(), badge, frame, context.prose(KeyTimeline.describe(stage)));
        }
        steps.getChildren()
                .addAll(
                        Nodes.row(
                                Nodes.whole(Nodes.label(
                                        "Key " + Hex.key(life.value().key()), Styles.TITLE_4)),
                                Nodes.label(
                                        "of " + life.value().owner() + ", connection "
                                                + life.value().connection(),
                                        Styles.TEXT_MUTED),
                                Nodes.spacer()),
                        Nodes.styled(
                                new FlowPane(
                                        Ways.frames(open, open.keys.table),
                                        Ways.button(open, open.keys.table, View.IO),
                                        Ways.button(open, open.keys.table, View.SEQUENCE),
                                        Ways.button(open, open.keys.table, View.PLOTS)),
                                "links",
                                "actions"),
                        grid);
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
