package org.rdmascope.gui.widget;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableRow;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** The lines and cells that a {@link WindowedTable} has on the screen, which are refilled in place. */
final class ScreenLines<T> {
    private final RowInput<T> input;
    private final Set<Part> parts = Collections.newSetFromMap(new WeakHashMap<>());
    private Function<T, String> rowStyle = row -> "";
    private List<T> rows = List.of();

    ScreenLines(RowInput<T> input) {
        this.input = input;
    }

    TableRow<Integer> newLine(Node table) {
        return new Line(table);
    }

    TableCell<Integer, Integer> newCell(TableField<T> field, Font font) {
        return new Box(field, font);
    }

    void forgetCells() {
        parts.removeIf(part -> part instanceof TableCell<?, ?>);
    }

    void styleRows(Function<T, String> styleClass) {
        rowStyle = styleClass;
    }

    List<T> rows() {
        return rows;
    }

    /** {@code lines} are the table's items: the number of each line. */
    void show(List<T> shown, List<Integer> lines) {
        rows = shown;
        lines.subList(Math.min(rows.size(), lines.size()), lines.size()).clear();
        lines.addAll(IntStream.range(lines.size(), rows.size()).boxed().toList());
        parts.forEach(Part::fill);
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

        Line(Node table) {
            parts.add(this);
            addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
                event.consume();
                table.requestFocus();
                rowAt(getIndex()).ifPresent(row -> input.rowPressed(getIndex(), row, event));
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

        Box(TableField<T> field, Font font) {
            this.field = field;
            parts.add(this);
            setFont(font);
            setOnMouseClicked(event -> {
                if (event.getButton() == MouseButton.PRIMARY && !event.isShiftDown() && !event.isShortcutDown()) {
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
