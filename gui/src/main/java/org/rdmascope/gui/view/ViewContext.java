package org.rdmascope.gui.view;

import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.widget.Dialogs;
import org.rdmascope.gui.widget.Nodes;

/** What every view of a capture needs. {@code exportTable} asks where to save the table in front. */
public record ViewContext(OpenCapture open, Preferences preferences, Dialogs dialogs, Runnable exportTable) {
    SplitPane split(String name, Orientation way, double usual, Region first, Region second) {
        return Nodes.split(preferences.dividers, name, way, usual, first, second);
    }
}
