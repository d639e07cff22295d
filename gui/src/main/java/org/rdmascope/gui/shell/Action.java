package org.rdmascope.gui.shell;

import java.util.function.BooleanSupplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.rdmascope.gui.widget.Nodes;

/** Something that the user can do from a menu, the tool bar or the keyboard. */
final class Action {
    private final String text;
    private final BooleanSupplier possible;
    private final Runnable work;
    private final BooleanProperty disabled = new SimpleBooleanProperty();
    private @Nullable KeyCombination keys;

    Action(String text, BooleanSupplier possible, Runnable work) {
        this.text = text;
        this.possible = possible;
        this.work = work;
    }

    /** As {@link KeyCombination#valueOf} reads them. */
    Action on(String combination) {
        keys = KeyCombination.valueOf(combination);
        return this;
    }

    Action on(KeyCode key, KeyCombination.Modifier... modifiers) {
        keys = new KeyCodeCombination(key, modifiers);
        return this;
    }

    boolean answers(KeyEvent event) {
        return keys != null && keys.match(event) && possible.getAsBoolean();
    }

    void run() {
        if (possible.getAsBoolean()) {
            work.run();
        }
    }

    void refresh() {
        disabled.set(!possible.getAsBoolean());
    }

    MenuItem item() {
        return describe(Nodes.item(text, this::run));
    }

    <T extends MenuItem> T describe(T item) {
        item.setAccelerator(keys);
        item.disableProperty().bind(disabled);
        return item;
    }

    Button button(Ikon icon) {
        Button button = Nodes.iconButton(
                icon, text.replace("…", "") + (keys == null ? "" : " (" + keys.getDisplayText() + ")"), this::run);
        button.disableProperty().bind(disabled);
        button.setFocusTraversable(false);
        return button;
    }
}
