package org.rdmascope.gui.widget;

import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.ListChangeListener;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;
import org.rdmascope.gui.model.Problem;
import org.rdmascope.gui.model.RowWindow;

/**
 * A table of any length. A TableView costs time for every row that it has, even for those out of sight, so this one has
 * only the lines of the screen, and a scroll bar, keys and a wheel of its own. Scrolling refills the cells in place,
 * since new items would make the TableView build and style them all again.
 */
public final class WindowedTable<T> extends BorderPane {
    private static final double ROW_HEIGHT = 22;
    private static final int MOST_COPIED = 10_000;

    private final RowWindow<T> window;
    private final TableView<Integer> table = Nodes.styled(new TableView<>(), "windowed", Tweaks.EDGE_TO_EDGE);
    private final ScrollBar scroll = new ScrollBar();
    private final Label placeholder = Nodes.paragraph("", "placeholder-text");
    private final ColumnFitter<T> fitter;
    private final ColumnChoice<T> choice;
    private final RowInput<T> input;
    private final ScreenLines<T> screen;
    private final Look look;
    private final boolean monospaced;
    private List<TableField<T>> fields = List.of();
    private Function<TableField<T>, List<MenuItem>> headingMenu = field -> List.of();
    private Function<Optional<TableField<T>>, List<MenuItem>> rowMenu = field -> List.of();
    private Runnable measure = () -> {};
    private String sortKey = "";
    private boolean descending;
    private Consumer<String> headingClicked = key -> {};
    private boolean showing;

    /** The user's choice of columns is kept under the table's name. */
    public WindowedTable(String name, RowWindow<T> window, Look look, boolean monospaced) {
        this.window = window;
        this.look = look;
        this.monospaced = monospaced;
        input = new RowInput<>(window, this::copySelected);
        screen = new ScreenLines<>(input);
        fitter = new ColumnFitter<>(name, look.preferences().columnWidths);
        choice = new ColumnChoice<>(name, look, this::buildColumns);
        table.setId(name + "-table");
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getColumns().addListener((ListChangeListener<TableColumn<Integer, ?>>) change -> {
            if (!showing) {
                // A heading was dragged, and the skin is not done with it yet.
                List<String> keys =
                        table.getColumns().stream().map(TableColumn::getId).toList();
                Platform.runLater(() -> choice.setOrder(keys));
            }
        });
        look.scale().subscribe(scale -> {
            table.setFixedCellSize(look.scaled(ROW_HEIGHT));
            buildColumns();
            measure.run();
        });
        Nodes.onContextMenu(table, this::menu);
        table.setPlaceholder(placeholder);
        table.setRowFactory(unused -> screen.newLine(table));
        table.skinProperty().subscribe((before, now) -> measureViewport());
        table.widthProperty().subscribe(this::fit);
        table.addEventFilter(KeyEvent.KEY_PRESSED, input::keyPressed);
        table.addEventFilter(ScrollEvent.SCROLL, input::scrolled);
        table.addEventFilter(MouseEvent.MOUSE_CLICKED, this::clicked);
        scroll.setOrientation(Orientation.VERTICAL);
        scroll.valueProperty().subscribe((before, now) -> {
            if (!showing) {
                window.scrollTo(Math.round(now.doubleValue()));
            }
        });
        window.shown.subscribe(unused -> redraw());
        setCenter(table);
        setRight(scroll);
    }

    private void measureViewport() {
        if (table.lookup(".virtual-flow") instanceof Region flow
                && table.lookup(".clipped-container") instanceof Region viewport) {
            // The skin is in the midst of its layout when the height changes.
            measure = () -> Platform.runLater(() -> window.setCapacity(
                    (int) (Math.min(viewport.getHeight(), flow.getHeight()) / table.getFixedCellSize())));
            viewport.heightProperty().subscribe(measure);
        }
    }

    public void setFields(List<TableField<T>> all) {
        choice.setFields(all);
        buildColumns();
    }

    private void buildColumns() {
        fields = choice.shown();
        Font font = look.font(monospaced);
        fitter.clear(font);
        screen.forgetCells();
        List<TableColumn<Integer, Integer>> columns = new ArrayList<>();
        for (TableField<T> field : fields) {
            TableColumn<Integer, Integer> column = new TableColumn<>();
            column.setId(field.key);
            column.setSortable(false);

            column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
            column.setCellFactory(unused -> screen.newCell(field, font));
            if (field.numeric) {
                column.getStyleClass().add("numeric");
            }

            fitter.add(column, field);
            columns.add(column);
        }
        showing = true;
        table.getColumns().setAll(columns);
        showing = false;
        showSort(sortKey, descending);
        redraw();
    }

    /** Items for a heading's menu, above those that choose the columns. */
    public void onHeadingMenu(Function<TableField<T>, List<MenuItem>> items) {
        headingMenu = items;
    }

    /** Items for the selected row's menu, given the column under the pointer if there is one. */
    public void onRowMenu(Function<Optional<TableField<T>>, List<MenuItem>> items) {
        rowMenu = items;
    }

    private List<MenuItem> menu(ContextMenuEvent event) {
        Optional<TableField<T>> heading = headingAt(event);
        if (heading.isEmpty()) {
            return rowMenu.apply(enclosing(event, TableCell.class).flatMap(cell -> field(cell.getTableColumn())));
        }
        List<MenuItem> items = new ArrayList<>(headingMenu.apply(heading.get()));
        items.add(new SeparatorMenuItem());
        items.addAll(choice.menu(heading.get()));
        return items;
    }

    private Optional<TableField<T>> headingAt(javafx.event.Event event) {
        return enclosing(event, TableColumnHeader.class).flatMap(header -> field(header.getTableColumn()));
    }

    private Optional<TableField<T>> field(javafx.scene.control.@Nullable TableColumnBase<?, ?> column) {
        return fields.stream()
                .filter(field -> column != null && field.key.equals(column.getId()))
                .findFirst();
    }

    private static <N> Optional<N> enclosing(javafx.event.Event event, Class<N> type) {
        return Stream.iterate(
                        event.getTarget() instanceof Node target ? target : null, Objects::nonNull, Node::getParent)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    /** A pseudo-class for each row, or empty. */
    public void styleRows(Function<T, String> styleClass) {
        screen.styleRows(styleClass);
    }

    /** For a double click, or Enter. */
    public void onOpen(Consumer<T> action) {
        input.onOpen(action);
    }

    public void onHeadingClick(Consumer<String> action) {
        headingClicked = action;
    }

    public void showSort(String key, boolean downwards) {
        sortKey = key;
        descending = downwards;
        for (TableColumn<Integer, ?> column : table.getColumns()) {
            field(column)
                    .ifPresent(field -> column.setText(
                            choice.title(field) + (!field.key.equals(key) ? "" : downwards ? " ▾" : " ▴")));
        }
        fit();
    }

    public void setPlaceholder(String text) {
        placeholder.setText(text);
    }

    public void resetWidths() {
        fitter.forget();
        fit();
    }

    /** Copies the selected rows as they are shown, with tabs between their cells. */
    public void copySelected() {
        Nodes.copy(window.selectedRows(MOST_COPIED).stream()
                .map(row -> fields.stream().map(field -> field.text.apply(row)).collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n")));
        if (window.selectedCount() > MOST_COPIED) {
            look.dialogs()
                    .problem(new Problem(
                            "Only the first " + Nodes.number(MOST_COPIED) + " rows were copied",
                            "File > Export This Table writes any number of rows."));
        }
    }

    @Override
    public void requestFocus() {
        table.requestFocus();
    }

    public void redraw() {
        RowWindow.Shown<T> shown = window.shown.get();
        showing = true;
        screen.show(shown.rows(), table.getItems());
        if (!shown.picked().equals(table.getSelectionModel().getSelectedIndices())) {
            table.getSelectionModel().clearSelection();
            shown.picked().forEach(line -> table.getSelectionModel().select((int) line));
        }
        long hidden = Math.max(0, shown.size() - window.capacity());
        scroll.setMax((double) hidden);
        scroll.setVisibleAmount(Math.max(0.04, (double) window.capacity() / (double) Math.max(1, shown.size()))
                * (double) hidden);
        scroll.setBlockIncrement(window.capacity());
        scroll.setValue((double) shown.first());
        scroll.setVisible(hidden > 0);
        showing = false;
        fit();
    }

    private void fit() {
        fitter.fit(screen.rows(), Math.floor(table.getWidth()) - 2);
    }

    private void clicked(MouseEvent event) {
        if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
            headingAt(event).ifPresent(field -> headingClicked.accept(field.key));
        }
    }
}
