package org.rdmascope.gui.widget;

import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** One column of a {@link WindowedTable}. */
public final class TableField<T> {
    public final String key;
    final String heading;
    final Function<T, String> text;
    boolean numeric;
    boolean optional;
    double graphicWidth;
    Function<T, @Nullable Node> graphic = row -> null;
    Function<T, String> style = row -> "";
    Consumer<T> link = row -> {};

    public TableField(String key, String heading, Function<T, String> text) {
        this.key = key;
        this.heading = heading;
        this.text = text;
    }

    public TableField<T> numeric(boolean alignsRight) {
        numeric = alignsRight;
        return this;
    }

    /** Hidden until the user asks for it. */
    public TableField<T> optional() {
        optional = true;
        return this;
    }

    public TableField<T> drawn(double width, Function<T, @Nullable Node> before) {
        graphicWidth = width;
        graphic = before;
        return this;
    }

    /** A pseudo-class for the cell, or empty. */
    public TableField<T> styled(Function<T, String> styleClass) {
        style = styleClass;
        return this;
    }

    public TableField<T> linked(Consumer<T> action) {
        link = action;
        return this;
    }
}
