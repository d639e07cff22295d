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
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.DcGroup;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Handshake;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.widget.Grid;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.output.report.ConnectionStory;
import org.rdmascope.text.Words;

/** The connections, and for the selected one what each end offered and what came of it. */
final class ConnectionsPane implements Page {
    private final ViewContext context;
    private final OpenCapture open;
    private final TablePane<ConnectionResult> table;
    private final ListView<DcGroup> groups =
            Nodes.named("dc-groups", Nodes.styled(new ListView<>(), Tweaks.EDGE_TO_EDGE, "groups"));
    private final VBox groupPane = Nodes.styled(
            new VBox(
                    Nodes.bar(Nodes.label("DC episodes by initiator and target", Styles.TEXT_BOLD)),
                    Nodes.growing(groups)),
            "side-pane");
    private final VBox detail;
    private final SplitPane root;
    private @Nullable ConnectionResult shown;
    private boolean listing;

    ConnectionsPane(ViewContext context) {
        this.context = context;
        open = context.open();
        detail = context.sheet("handshake");
        ResultTable<ConnectionResult> model = open.connections;
        table = new TablePane<>(context, model, "This capture has no RDMA connection.");
        table.styleRows(row -> Evidence.hasFailed(row) ? "tone-red" : "");
        table.setFields(table.fields(
                "id",
                "transport",
                "service",
                "setup",
                "state",
                "protocol",
                "active_end",
                "passive_end",
                "first_frame",
                "last_frame",
                "ending"));
        groups.setCellFactory(unused -> new GroupLine());
        groups.getSelectionModel().selectedItemProperty().subscribe((before, group) -> {
            if (group != null && !listing) {
                model.only(new RowQuery.Only<>(group.name(), group::holds));
            }
        });
        model.query.subscribe((before, query) -> selectGroup());
        groupPane.setPrefWidth(300);
        model.selected.subscribe(row -> show(row == null ? null : row.value()));
        root = context.split(
                "connections",
                Orientation.VERTICAL,
                0.32,
                new BorderPane(table, null, null, null, groupPane),
                Nodes.scrolling(detail));
    }

    private void selectGroup() {
        RowQuery.Only<ConnectionResult> only = open.connections.query.get().only();
        listing = true;
        groups.getSelectionModel().clearSelection();
        groups.getItems().stream()
                .filter(group -> only != null && group.name().equals(only.name()))
                .findFirst()
                .ifPresent(groups.getSelectionModel()::select);
        listing = false;
    }

    private void show(@Nullable ConnectionResult connection) {
        if (Objects.equals(connection, shown)) {
            return;
        }
        shown = connection;
        detail.getChildren().clear();
        if (connection == null) {
            return;
        }
        VBox outcome = new VBox(
                8,
                Nodes.label(
                        open.capture.isOpen(connection.id()) ? "What has come of it so far" : "What came of it",
                        "caption"),
                context.lines(ConnectionStory.lines(connection, false)));
        outcome.setPrefWidth(500);
        outcome.setMinWidth(0);
        VBox tables = new VBox(8);
        tables.setPrefWidth(560);
        tables.setMinWidth(420);
        addOffers(connection, tables);
        addLogin(connection, tables);
        Nodes.show(tables, !tables.getChildren().isEmpty());
        detail.getChildren()
                .addAll(
                        Nodes.row(
                                Nodes.whole(Nodes.label("Connection " + connection.id(), Styles.TITLE_4)),
                                Nodes.label(ConnectionStory.heading(connection, "→"), Styles.TEXT_MUTED),
                                Nodes.spacer(),
                                Ways.frames(open, open.connections),
                                Ways.button(open, open.connections, View.SEQUENCE),
                                Ways.button(open, open.connections, View.PLOTS)),
                        new HBox(28, tables, Nodes.growing(outcome)));
    }

    private void addOffers(ConnectionResult connection, VBox tables) {
        List<Handshake.Term> terms = Handshake.of(connection);
        if (!terms.isEmpty()) {
            Grid grid = new Grid(28, 36, 36);
            grid.heading(new VBox(), end("Request", connection.active()), end("Reply", connection.passive()));
            terms.forEach(term -> grid.line(Nodes.capitalised(term.name()), term.active(), term.passive()));
            tables.getChildren().addAll(Nodes.label("What each end offered", "caption"), grid);
        }
    }

    private static void addLogin(ConnectionResult connection, VBox tables) {
        List<Fact> keys = connection.facts().stream()
                .filter(fact -> fact.topic() == Fact.Topic.LOGIN)
                .toList();
        if (!keys.isEmpty()) {
            Grid grid = Nodes.named("login-keys", new Grid(42, 58));
            grid.heading("Key", "Value");
            keys.forEach(fact -> grid.line(fact.name(), fact.value()));
            tables.getChildren().addAll(Nodes.label("What the login agreed", "caption"), grid);
        }
    }

    private Node end(String message, ConnectionResult.End end) {
        SetupMessage offer = end.offer();
        Node frame = offer == null
                ? Nodes.label("not captured", Styles.TEXT_MUTED)
                : Nodes.link(
                        "frame " + offer.at().frame(),
                        () -> open.navigation.jumpTo(offer.at().frame()));
        return new VBox(
                Nodes.row(Nodes.label(message, Styles.TEXT_BOLD), frame),
                Nodes.paragraph(end.withQp(), Styles.TEXT_SMALL, Styles.TEXT_MUTED));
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
    public Optional<TablePane<?>> table() {
        return Optional.of(table);
    }

    private final class GroupLine extends ListCell<DcGroup> {
        GroupLine() {
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (!isEmpty() && event.getClickCount() == 2) {
                    open.navigation.jumpTo(getItem().firstFrame());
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
