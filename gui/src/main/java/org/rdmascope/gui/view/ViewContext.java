package org.rdmascope.gui.view;

import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Look;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.report.Line;
import org.rdmascope.text.Words;

/** What every view of a capture needs. {@code exportTable} asks where to save the table in front, and {@code explain} says what a rule means. */
public record ViewContext(OpenCapture open, Look look, Runnable exportTable, Consumer<Rule> explain) {
    Preferences preferences() {
        return look.preferences();
    }

    Dialogs dialogs() {
        return look.dialogs();
    }

    SplitPane split(String name, Orientation way, double usual, Region first, Region second) {
        return Nodes.split(preferences().dividers, name, way, usual, first, second);
    }

    /** A column of text that follows the user's zoom. */
    VBox sheet(String id) {
        VBox sheet = Nodes.named(id, Nodes.styled(new VBox(), "sheet-of-text"));
        look.scale().subscribe(scale -> sheet.setStyle("-fx-font-size: " + look.scaled(13) + "px"));
        return sheet;
    }

    /** Text in which the numbers of frames are links. */
    Region prose(String text) {
        return new LinkedText(Words.printable(text), open.navigation::jumpTo);
    }

    GridPane lines(List<Line> lines) {
        return Nodes.lines(lines, this::prose);
    }
}
