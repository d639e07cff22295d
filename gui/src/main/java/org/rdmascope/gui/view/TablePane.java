package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.Evidence;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.gui.widget.WindowedTable;
import org.rdmascope.output.table.Cell;

/** One of the analysis's tables with its search box. Columns come from the table's own definition. */
public final class TablePane extends BorderPane {
    private static final double TYPING_MILLIS = 250;

    public final WindowedTable<Row> table;

    private final OpenCapture open;
    private final ResultTable model;
    private final String nothing;
    private final Label count = Nodes.whole(Nodes.label("", Styles.TEXT_MUTED));
    private final HBox extras = Nodes.row();
    private final TextField search = new TextField();
    private Function<Row, String> frames = Evidence::ofSpan;

    /** {@code nothing} says why a whole capture may have no rows. */
    TablePane(ViewContext context, ResultTable model, String nothing) {
        open = context.open();
        this.model = model;
        this.nothing = nothing;
        String name = model.log.table().name();
        table = new WindowedTable<>(name, model.window, context.preferences().columnWidths, false);
        table.setFields(model.log.table().shownColumns().stream()
                .map(column -> field(column.key()))
                .toList());
        table.onOpen(row -> open.jumpTo(row.frame()));
        table.onHeadingClick(model::cycleSort);
        model.query.subscribe(query -> table.showSort(query.sortKey(), query.descending()));
        Nodes.onContextMenu(table, this::menu);
        search.setId(name + "-search");
        search.setPromptText("Search " + (name.equals("io") ? "commands" : name));
        search.setPrefColumnCount(16);
        PauseTransition typing = new PauseTransition(javafx.util.Duration.millis(TYPING_MILLIS));
        typing.setOnFinished(event -> model.search(search.getText()));
        search.textProperty().subscribe((before, now) -> typing.playFromStart());
        Hyperlink all = Nodes.whole(Nodes.link("", () -> model.only("", "")));
        model.query.subscribe(query -> {
            all.setText(
                    query.matchKey().equals("connection")
                            ? "Only connection " + query.matchValue() + ": show all"
                            : "Show all");
            Nodes.show(all, !query.matchKey().isEmpty());
        });
        setTop(Nodes.bar(
                Nodes.whole(search),
                count,
                all,
                Nodes.spacer(),
                extras,
                Nodes.iconButton(Feather.DOWNLOAD, "Export this table", context.exportTable())));
        setCenter(table);
        model.window.shown.subscribe(shown -> tick());
    }

    /** A column of the table, shown as its cells ask. */
    TableField<Row> field(String key) {
        String heading = model.log.table().columns().stream()
                .filter(column -> column.key().equals(key))
                .findFirst()
                .orElseThrow()
                .heading();
        TableField<Row> field =
                new TableField<Row>(key, heading, row -> row.cell(key).shown()).styled(row -> style(row.cell(key)));
        return field.linked(row -> {
            if (row.cell(key) instanceof Cell.Count cell && cell.unit() == Cell.Unit.FRAME) {
                open.jumpTo(cell.value());
            }
        });
    }

    List<TableField<Row>> fields(String... keys) {
        return Stream.of(keys).map(this::field).collect(Collectors.toCollection(ArrayList::new));
    }

    private static String style(Cell cell) {
        return cell instanceof Cell.Count count
                ? (count.unit() == Cell.Unit.FRAME ? "frame-link" : "number")
                : cell instanceof Cell.Null ? "unknown" : "";
    }

    void addToBar(Node... nodes) {
        extras.getChildren().addAll(nodes);
    }

    /** The display filter for a row's frames, where they are not simply those from its first to its last. */
    void framesAre(Function<Row, String> filter) {
        frames = filter;
    }

    private List<MenuItem> menu() {
        Row row = model.selected.get();
        if (row == null) {
            return List.of();
        }
        List<MenuItem> items = new ArrayList<>(List.of(
                Nodes.item("Go to Its First Frame", () -> open.jumpTo(row.frame())),
                Nodes.item("Filter on Its Frames", () -> open.showFrames(frames.apply(row), row.frame())),
                Nodes.item("Copy Row", () -> Nodes.copy(table.text(row)))));
        items.addAll(PacketMenus.ofConnection(open, row.connection(), row.frame()));
        if (row.hasColumn("connection") && row.connection() != 0) {
            items.add(
                    Nodes.item("Only Rows of This Connection", () -> model.only("connection", row.text("connection"))));
        }
        return items;
    }

    void tick() {
        long all = model.log.size();
        count.setText(
                model.size() == all
                        ? Nodes.number(all) + (all == 1 ? " row" : " rows")
                        : Nodes.number(model.size()) + " of " + Nodes.number(all) + " rows");
        table.setPlaceholder(
                model.isBusy() ? "" : all > 0 ? "No row matches." : open.reading.hasEnded() ? nothing : "None so far.");
    }

    void focusSearch() {
        search.requestFocus();
    }

    @Override
    public void requestFocus() {
        table.requestFocus();
    }
}
