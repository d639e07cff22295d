package org.rdmascope.gui.view;

import java.util.Optional;
import javafx.scene.layout.Region;

/** The content of one tab. */
public interface Page {
    Region node();

    /** Its table, if it has one. */
    default Optional<TablePane<?>> table() {
        return Optional.empty();
    }

    /** Called several times a second while it is in front. */
    default void tick() {}

    default void focus() {
        table().ifPresentOrElse(TablePane::requestFocus, node()::requestFocus);
    }
}
