package org.rdmascope.gui.widget;

import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.text.Words;

/** A sortable table of rows that all fit in memory. */
public final class ShortTable {
    private static final Comparator<Cell> ORDER =
            (one, other) -> one instanceof Cell.Count a && other instanceof Cell.Count b
                    ? Long.compare(a.value(), b.value())
                    : one.shown().compareTo(other.shown());

    private ShortTable() {}

    public static <R> TableView<R> of(String id, List<Column<R>> columns, List<R> rows) {
        TableView<R> table = Nodes.named(
                id,
                Nodes.styled(new TableView<>(FXCollections.observableArrayList(rows)), Styles.DENSE, Styles.STRIPED));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setPrefSize(860, 420);
        for (Column<R> column : columns) {
            TableColumn<R, Cell> shown = new TableColumn<>(column.heading());
            shown.setComparator(ORDER);
            shown.setCellValueFactory(
                    row -> new ReadOnlyObjectWrapper<>(column.value().apply(row.getValue())));
            shown.setCellFactory(unused -> new Box<>());
            if (!rows.isEmpty() && column.value().apply(rows.get(0)) instanceof Cell.Count) {
                shown.getStyleClass().add("counts");
            }
            table.getColumns().add(shown);
        }
        return table;
    }

    private static final class Box<R> extends TableCell<R, Cell> {
        @Override
        protected void updateItem(@Nullable Cell cell, boolean empty) {
            super.updateItem(cell, empty);
            setText(
                    cell == null
                            ? null
                            : cell instanceof Cell.Count count
                                    ? Nodes.number(count.value())
                                    : Words.printable(cell.shown()));
            setTooltip(cell instanceof Cell.Text ? new Tooltip(getText()) : null);
            setStyle(cell instanceof Cell.Count ? "-fx-alignment: center-right" : "");
        }
    }

    /** Gives a table the order that the user chose in the one that it replaces, if there was one. */
    public static <R> TableView<R> sortedLike(@Nullable Node earlier, TableView<R> table) {
        if (earlier instanceof TableView<?> old) {
            for (TableColumn<?, ?> sorted : old.getSortOrder()) {
                TableColumn<R, ?> same = table.getColumns().get(old.getColumns().indexOf(sorted));
                same.setSortType(sorted.getSortType());
                table.getSortOrder().add(same);
            }
        }
        return table;
    }
}
