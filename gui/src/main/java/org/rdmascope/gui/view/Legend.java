package org.rdmascope.gui.view;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Label;
import javafx.scene.shape.Rectangle;
import org.rdmascope.gui.widget.Nodes;

/** The parts of a drawing's legend. */
public final class Legend {
    private Legend() {}

    /** {@code colour} is the name of an ink. */
    public static Label entry(String colour, String meaning) {
        Label label = Nodes.label(meaning, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        label.setGraphic(Nodes.styled(new Rectangle(10, 10), "swatch", "ink-" + colour));
        return Nodes.whole(label);
    }

    public static Label hint(String text) {
        return Nodes.label(text, Styles.TEXT_SUBTLE, Styles.TEXT_SMALL);
    }
}
