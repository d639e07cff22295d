package org.rdmascope.gui.widget;

import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.TableColumnHeader;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.rdmascope.gui.model.RowWindow;

/**
 * A table of any length. A TableView costs time for every row that it has, even for those out of sight, so this one has
 * only the lines of the screen, and a scroll bar, keys and a wheel of its own. Scrolling refills the cells in place,
 * since new items would make the TableView build and style them all again.
 */
public final class WindowedTable<T> extends BorderPane {
    private static final double ROW_HEIGHT = 22;
    private static final double WHEEL_PIXELS_PER_ROW = 13;

    private final RowWindow<T> window;
    private final TableView<Integer> table = Nodes.styled(new TableView<>(), "windowed", Tweaks.EDGE_TO_EDGE);
    private final ScrollBar scroll = new ScrollBar();
    private final Label placeholder = Nodes.paragraph("", "placeholder-text");
    private final ColumnFitter<T> fitter;
    private final Font font;
    private List<TableField<T>> fields = List.of();
    private Function<T, String> rowStyle = row -> "";
    private Consumer<T> opened = row -> {};
    private Consumer<String> headingClicked = key -> {};
    private final Set<Part> parts = Collections.newSetFromMap(new WeakHashMap<>());
    private List<T> rows = List.of();
    private boolean showing;
    private double wheel;

    /** {@code widths} holds the column widths that the user chose, under the table's name. */
    public WindowedTable(String name, RowWindow<T> window, Map<String, Double> widths, boolean monospaced) {
        this.window = window;
        font = monospaced ? Surface.MONOSPACED : Font.font(12);
        fitter = new ColumnFitter<>(name, widths, font);
        table.setId(name + "-table");
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(placeholder);
        table.setRowFactory(unused -> new Line());
        table.skinProperty().subscribe((before, now) -> measureViewport());
        table.widthProperty().subscribe(this::fit);
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        table.addEventFilter(ScrollEvent.SCROLL, this::scrolled);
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
            viewport.heightProperty()
                    .subscribe(() -> Platform.runLater(() ->
                            window.setCapacity((int) (Math.min(viewport.getHeight(), flow.getHeight()) / ROW_HEIGHT))));
        }
    }

    public void setFields(List<TableField<T>> all) {
        fields = all;
        fitter.clear();
        parts.removeIf(part -> part instanceof TableCell<?, ?>);
        List<TableColumn<Integer, Integer>> columns = new ArrayList<>();
        for (TableField<T> field : all) {
            TableColumn<Integer, Integer> column = new TableColumn<>(field.heading);
            column.setId(field.key);
            column.setSortable(false);
            column.setReorderable(false);
            column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
            column.setCellFactory(unused -> new Box(field));
            if (field.numeric) {
                column.getStyleClass().add("numeric");
            }
            if (!field.menu.isEmpty()) {
                column.setContextMenu(new ContextMenu(field.menu.toArray(MenuItem[]::new)));
            }
            fitter.add(column, field);
            columns.add(column);
        }
        table.getColumns().setAll(columns);
        fit();
    }

    /** A pseudo-class for each row, or empty. */
    public void styleRows(Function<T, String> styleClass) {
        rowStyle = styleClass;
    }

    /** For a double click, or Enter. */
    public void onOpen(Consumer<T> action) {
        opened = action;
    }

    public void onHeadingClick(Consumer<String> action) {
        headingClicked = action;
    }

    public void showSort(String key, boolean descending) {
        for (int i = 0; i < fields.size(); i++) {
            TableField<T> field = fields.get(i);
            table.getColumns().get(i).setText(field.heading + (!field.key.equals(key) ? "" : descending ? " ▾" : " ▴"));
        }
    }

    public void setPlaceholder(String text) {
        placeholder.setText(text);
    }

    public void resetWidths() {
        fitter.forget();
        fit();
    }

    /** A row as it is shown, with tabs between its cells. */
    public String text(T row) {
        return fields.stream().map(field -> field.text.apply(row)).collect(Collectors.joining("\t"));
    }

    @Override
    public void requestFocus() {
        table.requestFocus();
    }

    public void redraw() {
        RowWindow.Shown<T> shown = window.shown.get();
        showing = true;
        rows = shown.rows();
        List<Integer> lines = table.getItems();
        lines.subList(Math.min(rows.size(), lines.size()), lines.size()).clear();
        lines.addAll(IntStream.range(lines.size(), rows.size()).boxed().toList());
        parts.forEach(Part::fill);
        long place = shown.selected() - shown.first();
        table.getSelectionModel().clearSelection();
        if (shown.selected() != RowWindow.NONE
                && place >= 0
                && place < shown.rows().size()) {
            table.getSelectionModel().select((int) place);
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
        fitter.fit(rows, Math.floor(table.getWidth()) - 2);
    }

    private void pressed(KeyEvent event) {
        if (event.isAltDown()) {
            return;
        }
        Optional<T> selected = rowAt(table.getSelectionModel().getSelectedIndex());
        switch (event.getCode()) {
            case UP, KP_UP -> window.move(-1);
            case DOWN, KP_DOWN -> window.move(1);
            case PAGE_UP -> window.move(-window.capacity());
            case PAGE_DOWN -> window.move(window.capacity());
            case HOME -> window.select(0);
            case END -> window.select(Long.MAX_VALUE);
            case ENTER -> selected.ifPresent(opened);
            case C -> {
                if (event.isShortcutDown()) {
                    selected.map(this::text).ifPresent(Nodes::copy);
                }
            }
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void scrolled(ScrollEvent event) {
        if (Math.abs(event.getDeltaY()) > Math.abs(event.getDeltaX())) {
            wheel -= event.getDeltaY() / WHEEL_PIXELS_PER_ROW;
            long rows = (long) wheel;
            wheel -= (double) rows;
            window.scrollBy(rows);
            event.consume();
        }
    }

    private void clicked(MouseEvent event) {
        Node node = event.getTarget() instanceof Node target ? target : null;
        while (node != null && !(node instanceof TableColumnHeader)) {
            node = node.getParent();
        }
        if (node instanceof TableColumnHeader header
                && header.getTableColumn() != null
                && event.getButton() == MouseButton.PRIMARY
                && event.isStillSincePress()) {
            headingClicked.accept(header.getTableColumn().getId());
        }
    }

    private Optional<T> rowAt(int line) {
        return line >= 0 && line < rows.size() ? Optional.of(rows.get(line)) : Optional.empty();
    }

    /** A pseudo-class, because a change of style class makes JavaFX match every selector again. */
    private static String restyle(Node node, String old, String fresh) {
        if (!old.equals(fresh)) {
            Stream.of(old, fresh)
                    .filter(name -> !name.isEmpty())
                    .forEach(
                            name -> node.pseudoClassStateChanged(PseudoClass.getPseudoClass(name), name.equals(fresh)));
        }
        return fresh;
    }

    /** Shows whatever row is now on its line. */
    private interface Part {
        void fill();
    }

    private final class Line extends TableRow<Integer> implements Part {
        private String style = "";

        Line() {
            parts.add(this);
            addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
                event.consume();
                table.requestFocus();
                rowAt(getIndex()).ifPresent(row -> {
                    window.select(window.shown.get().first() + getIndex());
                    if (event.getClickCount() == 2 && event.getButton() == MouseButton.PRIMARY) {
                        opened.accept(row);
                    }
                });
            });
        }

        @Override
        protected void updateItem(Integer line, boolean empty) {
            super.updateItem(line, empty);
            fill();
        }

        @Override
        public void fill() {
            style = restyle(this, style, rowAt(getIndex()).map(rowStyle).orElse(""));
        }
    }

    private final class Box extends TableCell<Integer, Integer> implements Part {
        private final TableField<T> field;
        private String style = "";

        Box(TableField<T> field) {
            this.field = field;
            parts.add(this);
            setFont(font);
            setOnMouseClicked(event -> {
                if (event.getButton() == MouseButton.PRIMARY) {
                    rowAt(getIndex()).ifPresent(field.link);
                }
            });
            setOnMouseEntered(event -> setTooltip(isElided() ? wrapped(getText()) : null));
        }

        private boolean isElided() {
            return lookup(".text") instanceof Text drawn
                    && getText() != null
                    && !drawn.getText().equals(getText());
        }

        @Override
        protected void updateItem(Integer line, boolean empty) {
            super.updateItem(line, empty);
            fill();
        }

        @Override
        public void fill() {
            Optional<T> row = rowAt(getIndex());
            setText(row.map(field.text).orElse(null));
            setGraphic(row.map(field.graphic).orElse(null));
            style = restyle(this, style, row.map(field.style).orElse(""));
        }
    }

    private static Tooltip wrapped(String text) {
        Tooltip tip = new Tooltip(text);
        tip.setWrapText(true);
        tip.setMaxWidth(700);
        return tip;
    }
}
