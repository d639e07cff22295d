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
import org.rdmascope.model.Sentence;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.report.Line;

/** What every view of a capture needs. {@code exportTable} asks where to save the table in front, and {@code explain} says what a rule means. */
public record ViewContext(OpenCapture open, Look look, Runnable exportTable, Consumer<Rule> explain) {
    Preferences preferences() {
        return look.preferences();
    }

    Dialogs dialogs() {
        return look.dialogs();
    }

    public SplitPane split(String name, Orientation way, double usual, Region first, Region second) {
        return Nodes.split(preferences().dividers, name, way, usual, first, second);
    }

    /** A column of text that follows the user's zoom. */
    public VBox sheet(String id) {
        VBox sheet = Nodes.named(id, Nodes.styled(new VBox(), "sheet-of-text"));
        look.scale().subscribe(scale -> sheet.setStyle("-fx-font-size: " + look.scaled(13) + "px"));
        return sheet;
    }

    /** A sentence in which the numbers of frames are links. */
    public Region prose(Sentence sentence) {
        return new LinkedText(sentence, open.navigation::jumpTo);
    }

    public Region prose(String text) {
        return prose(Sentence.plain(text));
    }

    public GridPane lines(List<Line> lines) {
        return Nodes.sentences(lines, this::prose);
    }
}
