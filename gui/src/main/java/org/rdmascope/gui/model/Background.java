package org.rdmascope.gui.model;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * What the models share with the window: its thread, the work that runs off that thread, and the ways to tell the user
 * something. Every model is used on the window's thread only.
 */
public final class Background {
    /** The last thing worth a line in the status bar. */
    public final StringProperty notice = new SimpleStringProperty("");

    final Executor window;
    final Set<Lane> busy = new LinkedHashSet<>();
    private Consumer<Problem> problems = problem -> {};

    public Background(Executor window) {
        this.window = window;
    }

    public void onProblem(Consumer<Problem> listener) {
        problems = listener;
    }

    public void report(Problem problem) {
        problems.accept(problem);
    }

    public void report(String title, Throwable cause) {
        report(Problem.of(title, cause));
    }

    public boolean isIdle() {
        return busy.isEmpty();
    }

    /** The work that has kept the user waiting longest, if any has for more than a moment. */
    public Optional<Lane> slowest() {
        return busy.stream().filter(Lane::keepsUserWaiting).findFirst();
    }

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, "rdmascope " + name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
