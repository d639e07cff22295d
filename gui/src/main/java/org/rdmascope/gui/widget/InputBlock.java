package org.rdmascope.gui.widget;

import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import javafx.util.Subscription;

/** Keeps input from a window while a dialog waits. JavaFX's own modality also fixes the window's size, for which a window manager un-maximises it. */
public final class InputBlock {
    private InputBlock() {}

    /** Until it is unsubscribed. {@code raise} brings the dialog to the front when the user turns to the window. */
    public static Subscription on(Window window, Runnable raise) {
        EventHandler<Event> filter = event -> {
            boolean asks = event.getEventType().equals(MouseEvent.MOUSE_PRESSED)
                    || event.getEventType().equals(KeyEvent.KEY_PRESSED)
                    || event.getEventType().equals(WindowEvent.WINDOW_CLOSE_REQUEST);
            boolean ends = event.getEventType().equals(KeyEvent.KEY_RELEASED)
                    || event.getEventType().equals(MouseEvent.MOUSE_EXITED_TARGET);
            if (asks || (event instanceof InputEvent && !ends)) {
                event.consume();
            }
            if (asks) {
                raise.run();
            }
        };
        window.addEventFilter(Event.ANY, filter);
        return () -> window.removeEventFilter(Event.ANY, filter);
    }
}
