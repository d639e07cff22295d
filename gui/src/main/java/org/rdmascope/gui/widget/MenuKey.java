package org.rdmascope.gui.widget;

import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.IndexedCell;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.PickResult;

/** Shift+F10 and the Menu key, for which JavaFX opens no context menu on Linux. */
public final class MenuKey {
    private static final KeyCombination SHIFT_F10 = new KeyCodeCombination(KeyCode.F10, KeyCombination.SHIFT_DOWN);
    private static final double INDENT = 48;

    private MenuKey() {}

    /** The menu opens under the selected row of whatever has the keys. */
    public static void install(Scene scene) {
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            Node focused = scene.getFocusOwner();
            if (focused != null && (event.getCode() == KeyCode.CONTEXT_MENU || SHIFT_F10.match(event))) {
                event.consume();
                request(focused);
            }
        });
    }

    private static void request(Node focused) {
        Node row = focused.lookupAll(".indexed-cell").stream()
                .filter(node -> node instanceof IndexedCell<?> cell && cell.isSelected() && cell.isVisible())
                .findFirst()
                .orElse(focused);
        Bounds whole = focused.localToScene(focused.getLayoutBounds());
        Bounds line = row.localToScene(row.getLayoutBounds());
        Point2D at = new Point2D(
                whole.getMinX() + INDENT,
                Math.max(
                        whole.getMinY(), Math.min(whole.getMaxY(), Math.min(line.getMaxY(), line.getMinY() + INDENT))));
        Point2D onScreen = focused.localToScreen(focused.sceneToLocal(at));
        focused.fireEvent(new ContextMenuEvent(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                at.getX(),
                at.getY(),
                onScreen.getX(),
                onScreen.getY(),
                true,
                new PickResult(focused, at.getX(), at.getY())));
    }
}
