package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.DcGroup;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Handshake;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.text.Words;

/** The connections, and for the selected one what each end offered and what came of it. */
final class ConnectionsPane implements Page {
    private final OpenCapture open;
    private final TablePane table;
    private final ListView<DcGroup> groups =
            Nodes.named("dc-groups", Nodes.styled(new ListView<>(), Tweaks.EDGE_TO_EDGE, "groups"));
    private final VBox groupPane = Nodes.styled(
            new VBox(
                    Nodes.bar(Nodes.label("DC episodes by initiator and target", Styles.TEXT_BOLD)),
                    Nodes.growing(groups)),
            "side-pane");
    private final VBox detail = Nodes.named("handshake", Nodes.styled(new VBox(), "sheet-of-text"));
    private final SplitPane root;
    private @Nullable Handshake shown;
    private boolean listing;

    ConnectionsPane(ViewContext context) {
        open = context.open();
        ResultTable model = open.connections;
        table = new TablePane(context, model, "This capture has no RDMA connection.");
        table.framesAre(row -> Evidence.ofConnection(row.connection()));
        table.table.styleRows(row -> Evidence.hasFailed(row) ? "tone-red" : "");
        List<TableField<Row>> fields = table.fields("id", "transport", "service", "setup", "state", "protocol");
        fields.add(new TableField<>(Handshake.ACTIVE, "Active end", row -> row.text(Handshake.ACTIVE)));
        fields.add(new TableField<>(Handshake.PASSIVE, "Passive end", row -> row.text(Handshake.PASSIVE)));
        fields.addAll(table.fields("first_frame", "last_frame"));
        fields.add(new TableField<>("ending", "End", row -> row.cell("ending").shown()));
        table.table.setFields(fields);
        groups.setCellFactory(unused -> new GroupLine());
        groups.getSelectionModel().selectedItemProperty().subscribe((before, group) -> {
            if (group != null && !listing) {
                model.only(DcGroup.KEY, group.name());
            }
        });
        model.query.subscribe((before, query) -> selectGroup());
        groupPane.setPrefWidth(300);
        model.selected.subscribe(row -> show(row == null || !row.has("id") ? null : Handshake.of(row)));
        root = context.split(
                "connections",
                Orientation.VERTICAL,
                0.32,
                new BorderPane(table, null, null, null, groupPane),
                Nodes.scrolling(detail));
    }

    private void selectGroup() {
        listing = true;
        groups.getSelectionModel().clearSelection();
        groups.getItems().stream()
                .filter(group ->
                        group.name().equals(open.connections.query.get().matchValue()))
                .findFirst()
                .ifPresent(groups.getSelectionModel()::select);
        listing = false;
    }

    private void show(@Nullable Handshake connection) {
        if (Objects.equals(connection, shown)) {
            return;
        }
        shown = connection;
        detail.getChildren().clear();
        if (connection == null) {
            return;
        }
        int id = connection.id();
        VBox outcome = new VBox(
                8,
                Nodes.label("What came of it", "caption"),
                connection.story().isEmpty()
                        ? Nodes.paragraph(
                                "The connection is still open. Its read depths and totals show when it, or the capture, has ended.",
                                Styles.TEXT_MUTED)
                        : Nodes.lines(connection.story()));
        outcome.setPrefWidth(500);
        VBox offers = new VBox(8, Nodes.label("What each end offered", "caption"), offers(connection));
        offers.setPrefWidth(560);
        offers.setMinWidth(420);
        Nodes.show(offers, !connection.terms().isEmpty());
        detail.getChildren()
                .addAll(
                        Nodes.row(
                                Nodes.whole(Nodes.label("Connection " + id, Styles.TITLE_4)),
                                Nodes.label(connection.heading().replace("->", "→"), Styles.TEXT_MUTED),
                                Nodes.spacer(),
                                Nodes.button("Packets", Feather.FILTER, () -> open.followConnection(id)),
                                Nodes.button("Sequence", Feather.REPEAT, () -> open.showInSequence(id, 0)),
                                Nodes.button("Plots", Feather.ACTIVITY, () -> open.show(View.PLOTS, id))),
                        new HBox(28, offers, Nodes.growing(outcome)));
    }

    private Node offers(Handshake connection) {

        GridPane grid = Nodes.styled(new GridPane(), "offers");
        for (int percent : new int[] {28, 36, 36}) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            grid.getColumnConstraints().add(column);
        }
        grid.addRow(
                0,
                Nodes.styled(new VBox(), "offer-head"),
                end("Request", connection.active()),
                end("Reply", connection.passive()));
        for (Handshake.Term term : connection.terms()) {
            grid.addRow(
                    grid.getRowCount(),
                    cell(Nodes.capitalised(term.name()), Styles.TEXT_MUTED),
                    cell(term.active(), "mono"),
                    cell(term.passive(), "mono"));
        }
        return grid;
    }

    private Node end(String message, Handshake.End end) {
        Node frame = end.offerFrame() == 0
                ? Nodes.label("not captured", Styles.TEXT_MUTED)
                : Nodes.link("frame " + end.offerFrame(), () -> open.jumpTo(end.offerFrame()));
        return Nodes.styled(
                new VBox(
                        Nodes.row(Nodes.label(message, Styles.TEXT_BOLD), frame),
                        Nodes.paragraph(end.name(), Styles.TEXT_SMALL, Styles.TEXT_MUTED)),
                "offer-head");
    }

    private static Node cell(String text, String style) {
        return Nodes.styled(new VBox(Nodes.paragraph(text.isEmpty() ? "–" : text, style)), "offer-cell");
    }

    @Override
    public void tick() {
        List<DcGroup> all = open.capture.dcGroups();
        Nodes.show(groupPane, !all.isEmpty());
        if (!all.equals(groups.getItems())) {
            listing = true;
            groups.getItems().setAll(all);
            selectGroup();
        }
    }

    @Override
    public Region node() {
        return root;
    }

    @Override
    public Optional<TablePane> table() {
        return Optional.of(table);
    }

    private final class GroupLine extends ListCell<DcGroup> {
        GroupLine() {
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (!isEmpty() && event.getClickCount() == 2) {
                    open.jumpTo(getItem().firstFrame());
                }
            });
        }

        @Override
        protected void updateItem(DcGroup group, boolean empty) {
            super.updateItem(group, empty);
            setGraphic(
                    empty
                            ? null
                            : new VBox(
                                    new Label(group.initiator()),
                                    new Label("→ " + group.target()),
                                    Nodes.label(
                                            Words.count(group.episodes(), "episode")
                                                    + (group.refusals() == 0
                                                            ? ""
                                                            : ", " + Words.count(group.refusals(), "refusal")),
                                            Styles.TEXT_MUTED,
                                            Styles.TEXT_SMALL)));
        }
    }
}
