package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.ResultKind;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.SearchBox;
import org.rdmascope.gui.widget.TableField;
import org.rdmascope.gui.widget.WindowedTable;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;

/** One of the analysis's tables with its search box. Columns come from the table's own definition. */
public final class TablePane<R> extends BorderPane {

    public final WindowedTable<Row<R>> table;

    private final OpenCapture open;
    private final ResultTable<R> model;
    private final ResultKind<R> kind;
    private final String nothing;
    private final Label count = Nodes.whole(Nodes.label("", Styles.TEXT_MUTED));
    private final HBox extras = Nodes.row();
    private final SearchBox search;

    /** {@code nothing} says why a whole capture may have no rows. */
    public TablePane(ViewContext context, ResultTable<R> model, String nothing) {
        open = context.open();
        this.model = model;
        this.nothing = nothing;
        kind = model.log.kind();
        String name = kind.table().name();
        table = new WindowedTable<>(name, model.window, context.look(), false);
        table.onOpen(row -> open.navigation.jumpTo(kind.extentOf(row.value()).first()));
        table.onHeadingClick(key -> column(key).ifPresent(column -> model.cycleSort(key)));
        table.onHeadingMenu(field -> List.of(
                Nodes.item("Sort Upwards", column(field.key).isPresent(), () -> model.sort(field.key, false)),
                Nodes.item("Sort Downwards", column(field.key).isPresent(), () -> model.sort(field.key, true))));
        table.onRowMenu(this::menu);
        search = new SearchBox(name + "-search", name.equals("io") ? "commands" : name, kind.table(), model::search);
        Hyperlink all = Nodes.named(name + "-all", Nodes.link("", () -> model.only(null)));
        model.query.subscribe(query -> {
            RowQuery.Only<R> only = query.only();
            table.showSort(query.sortKey(), query.descending());
            all.setText(only == null ? "" : only.name() + ": show all");
            Nodes.show(all, only != null);
        });
        model.query.map(RowQuery::words).subscribe(search::setText);
        setTop(Nodes.bar(
                search,
                count,
                all,
                Nodes.spacer(),
                extras,
                Nodes.iconButton(Feather.DOWNLOAD, "Export this table", context.exportTable())));
        setCenter(table);
        model.window.shown.subscribe(shown -> tick());
    }

    private Optional<Column<R>> column(String key) {
        return kind.columns().stream()
                .filter(column -> column.key().equals(key))
                .findFirst();
    }

    /** A column of the table, shown as its cells ask. */
    public TableField<Row<R>> field(String key) {
        Column<R> column = kind.column(key);
        Function<Row<R>, Cell> cell = row -> column.value().apply(row.value());
        return new TableField<Row<R>>(
                        key, heading(column), row -> cell.apply(row).shown())
                .styled(row -> style(cell.apply(row)))
                .linked(row -> {
                    if (cell.apply(row) instanceof Cell.Count frame && frame.unit() == Cell.Unit.FRAME) {
                        open.navigation.jumpTo(frame.value());
                    }
                });
    }

    private static String heading(Column<?> column) {
        return column.isShown()
                ? column.heading()
                : Nodes.capitalised(column.key().replaceFirst("_ns$", "").replaceAll("[._]", " "));
    }

    public List<TableField<Row<R>>> fields(String... keys) {
        return Stream.of(keys).map(this::field).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Those that the command line shows. */
    List<TableField<Row<R>>> shownFields() {
        return kind.table().shownColumns().stream()
                .map(column -> field(column.key()))
                .toList();
    }

    /** The table's other columns are offered in the menu of a heading. */
    public void setFields(List<TableField<Row<R>>> usual) {
        Set<String> keys = usual.stream().map(field -> field.key).collect(Collectors.toSet());
        table.setFields(Stream.concat(
                        usual.stream(),
                        kind.columns().stream()
                                .filter(column -> !keys.contains(column.key()))
                                .map(column -> field(column.key()).optional()))
                .toList());
    }

    /** A pseudo-class for each row, or empty. */
    public void styleRows(Function<R, String> style) {
        table.styleRows(row -> style.apply(row.value()));
    }

    private static String style(Cell cell) {
        return cell instanceof Cell.Count count
                ? (count.unit() == Cell.Unit.FRAME ? "frame-link" : "number")
                : cell instanceof Cell.Null ? "unknown" : cell instanceof Cell.Decimal ? "number" : "";
    }

    public void addToBar(Node... nodes) {
        extras.getChildren().addAll(nodes);
    }

    private List<MenuItem> menu(Optional<TableField<Row<R>>> under) {
        Row<R> row = model.selected.get();
        if (row == null) {
            return List.of();
        }
        List<MenuItem> items = new ArrayList<>(
                List.of(Nodes.item("Filter on Its Frames", () -> open.navigation.showFrames(kind, row.value()))));
        items.addAll(Ways.items(open));
        items.add(new SeparatorMenuItem());
        under.flatMap(field -> column(field.key)).ifPresent(column -> {
            Cell cell = column.value().apply(row.value());
            String value = Nodes.shortened(cell.shown(), 40);
            Predicate<R> same = other -> column.value().apply(other).equals(cell);
            items.add(Nodes.item(
                    "Only Rows with " + heading(column) + " " + value,
                    () -> narrow(heading(column) + " is " + value, same)));
            items.add(Nodes.item(
                    "Hide Rows with " + heading(column) + " " + value,
                    () -> narrow(heading(column) + " is not " + value, same.negate())));
        });
        int connection = kind.extentOf(row.value()).connection();
        items.add(Nodes.item(
                "Only Rows of This Connection",
                connection != 0,
                () -> narrow(
                        "Only connection " + connection,
                        other -> kind.extentOf(other).connection() == connection)));
        items.add(Nodes.item(model.window.selectedCount() > 1 ? "Copy Rows" : "Copy Row", table::copySelected));
        return items;
    }

    private void narrow(String name, Predicate<R> test) {
        RowQuery.Only<R> before = model.query.get().only();
        model.only(
                before == null
                        ? new RowQuery.Only<>(name, test)
                        : new RowQuery.Only<>(
                                before.name() + ", " + name, before.test().and(test)));
    }

    void tick() {
        long all = model.log.size();
        long selected = model.window.selectedCount();
        count.setText((model.size() == all
                        ? Nodes.number(all) + (all == 1 ? " row" : " rows")
                        : Nodes.number(model.size()) + " of " + Nodes.number(all) + " rows")
                + (selected > 1 ? ", " + Nodes.number(selected) + " selected" : ""));
        table.setPlaceholder(
                model.isBusy()
                        ? ""
                        : all > 0
                                ? "No row matches"
                                        + (open.selection.range.get() == null ? "." : " in the chosen time range.")
                                : open.reading.hasEnded() ? nothing : "None so far.");
    }

    void focusSearch() {
        search.requestFocus();
    }

    @Override
    public void requestFocus() {
        table.requestFocus();
    }
}
