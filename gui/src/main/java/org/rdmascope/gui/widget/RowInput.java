package org.rdmascope.gui.widget;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.rdmascope.gui.model.RowWindow;

/** What the keys, the wheel and the mouse do to the rows of a {@link WindowedTable}. */
final class RowInput<T> {
    private static final double WHEEL_PIXELS_PER_ROW = 13;

    private final RowWindow<T> window;
    private final Runnable copy;
    private Consumer<T> opened = row -> {};
    private double wheel;

    RowInput(RowWindow<T> window, Runnable copy) {
        this.window = window;
        this.copy = copy;
    }

    void onOpen(Consumer<T> action) {
        opened = action;
    }

    void keyPressed(KeyEvent event) {
        if (event.isAltDown()) {
            return;
        }
        LongConsumer go = event.isShiftDown() ? window::extendTo : window::select;
        long from = window.selected() == RowWindow.NONE ? window.shown.get().first() - 1 : window.selected();
        switch (event.getCode()) {
            case UP, KP_UP -> go.accept(from - 1);
            case DOWN, KP_DOWN -> go.accept(from + 1);
            case PAGE_UP -> go.accept(from - window.capacity());
            case PAGE_DOWN -> go.accept(from + window.capacity());
            case HOME -> go.accept(0);
            case END -> go.accept(Long.MAX_VALUE);
            case ENTER -> window.selectedRows(1).forEach(opened);
            case A -> {
                if (event.isShortcutDown()) {
                    window.selectAll();
                }
            }
            case C -> {
                if (event.isShortcutDown()) {
                    copy.run();
                }
            }
            default -> {
                return;
            }
        }
        event.consume();
    }

    void scrolled(ScrollEvent event) {
        if (Math.abs(event.getDeltaY()) > Math.abs(event.getDeltaX())) {
            wheel -= event.getDeltaY() / WHEEL_PIXELS_PER_ROW;
            long rows = (long) wheel;
            wheel -= (double) rows;
            window.scrollBy(rows);
            event.consume();
        }
    }

    /** A right click on one of several selected rows keeps them all, for its menu. */
    void rowPressed(int line, T row, MouseEvent event) {
        long position = window.shown.get().first() + line;
        if (event.isShiftDown()) {
            window.extendTo(position);
        } else if (event.isShortcutDown()) {
            window.toggle(position);
        } else if (event.isPrimaryButtonDown()
                || window.selectedCount() < 2
                || !window.shown.get().picked().contains(line)) {
            window.select(position);
        }
        if (event.getClickCount() == 2 && event.getButton() == MouseButton.PRIMARY) {
            opened.accept(row);
        }
    }
}
