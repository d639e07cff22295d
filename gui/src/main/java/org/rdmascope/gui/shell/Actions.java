package org.rdmascope.gui.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.View;
import org.rdmascope.gui.model.Workspace;

/** The window's actions, and their keys. */
final class Actions {
    private final Workspace workspace;
    private final List<Action> all = new ArrayList<>();

    Actions(Workspace workspace) {
        this.workspace = workspace;
    }

    Action always(String text, Runnable work) {
        return add(new Action(text, () -> true, work));
    }

    Action withCapture(String text, Consumer<OpenCapture> work) {
        return when(text, open -> true, work);
    }

    /** Possible while a capture is open that passes the test. */
    Action when(String text, Predicate<OpenCapture> possible, Consumer<OpenCapture> work) {
        return add(new Action(
                text,
                () -> workspace.current.get() != null && possible.test(workspace.current.get()),
                () -> work.accept(workspace.current.get())));
    }

    /** Brings the packet list to the front first. */
    Action onPackets(String text, Predicate<OpenCapture> possible, Consumer<OpenCapture> work) {
        return when(text, possible, open -> {
            open.view.set(View.PACKETS);
            work.accept(open);
        });
    }

    private Action add(Action action) {
        all.add(action);
        return action;
    }

    void refresh() {
        all.forEach(Action::refresh);
    }

    /** Lists and trees would take many of the keys for themselves. A text field keeps those that move its caret. */
    void pressed(KeyEvent event) {
        if (event.getTarget() instanceof TextInputControl && event.getCode().isNavigationKey() && !event.isAltDown()) {
            return;
        }
        all.stream().filter(action -> action.answers(event)).findFirst().ifPresent(action -> {
            event.consume();
            action.run();
            refresh();
        });
    }
}
