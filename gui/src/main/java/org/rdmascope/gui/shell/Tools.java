package org.rdmascope.gui.shell;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.gui.settings.Settings;
import org.rdmascope.gui.widget.Nodes;

/** The tool bar: buttons for the commonest commands of the menus. */
final class Tools {
    private final Map<String, List<Node>> tools = new HashMap<>();
    final ToggleButton autoScroll = Nodes.named(
            "auto-scroll",
            Nodes.styled(new ToggleButton("", Nodes.icon(Feather.CHEVRONS_DOWN)), Styles.BUTTON_ICON, Styles.FLAT));

    /** Gives the action a button, and returns its menu item. */
    MenuItem add(String group, String id, Feather icon, Action action) {
        tools.computeIfAbsent(group, unused -> new ArrayList<>()).add(Nodes.named(id, action.button(icon)));
        return action.item();
    }

    HBox bar(Preferences preferences, Node selection, Runnable toggleTheme) {
        HBox toolBar = Nodes.styled(new HBox(), "tools");
        for (String group : List.of("capture", "file", "find", "go")) {
            toolBar.getChildren().addAll(tools.getOrDefault(group, List.of()));
            toolBar.getChildren().add(new Separator(Orientation.VERTICAL));
        }
        autoScroll.setTooltip(new Tooltip("Auto Scroll in Live Capture"));
        autoScroll.setFocusTraversable(false);
        Button theme = Nodes.named("theme", Nodes.iconButton(Feather.MOON, "Light or dark theme", toggleTheme));
        theme.setFocusTraversable(false);
        preferences.theme.subscribe(
                now -> theme.setGraphic(Nodes.icon(now == Settings.Theme.DARK ? Feather.SUN : Feather.MOON)));
        toolBar.getChildren().addAll(Nodes.whole(autoScroll), Nodes.spacer(), selection, theme);
        return toolBar;
    }
}
