package org.rdmascope.gui.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import javafx.scene.control.CheckMenuItem;

/** Keeps the controls that are on or off in step with what they show. */
final class Toggles {
    private final List<Runnable> refreshers = new ArrayList<>();

    CheckMenuItem item(String text, BooleanSupplier on, Action toggle) {
        CheckMenuItem item = toggle.describe(new CheckMenuItem(text));
        item.setOnAction(event -> toggle.run());
        refreshers.add(() -> item.setSelected(on.getAsBoolean()));
        return item;
    }

    void onRefresh(Runnable refresher) {
        refreshers.add(refresher);
    }

    void refresh() {
        refreshers.forEach(Runnable::run);
    }
}
