package org.rdmascope.gui.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Options;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.store.Scratch;

/** What a window holds: the settings, and at most one capture. */
public final class Workspace {
    public final Preferences preferences;
    public final Background background;

    /** Null on the start page. */
    public final ObjectProperty<OpenCapture> current = new SimpleObjectProperty<>();

    private final Scratch scratch;
    private final Lane opening;
    private final List<Thread> closing = new ArrayList<>();

    private Options options = Options.DEFAULT;

    public Workspace(Preferences preferences, Background background, Scratch scratch) {
        this.preferences = preferences;
        this.background = background;
        this.scratch = scratch;
        opening = new Lane(background, "Opening");
    }

    /** How each capture is read at first. */
    public Options options() {
        return options;
    }

    public void readWith(Options chosen) {
        options = chosen;
    }

    public void open(Origin origin) {
        open(origin, options, opened -> {});
    }

    /** The capture that is open stays, unless the new one can be opened. */
    public void open(Origin origin, Options options, Consumer<OpenCapture> then) {
        opening.run(
                (origin instanceof Origin.Stored ? "Cannot open " : "Cannot capture from ") + origin.name(),
                () -> new Reading(origin, options, scratch),
                reading -> {
                    OpenCapture opened = new OpenCapture(reading, preferences, background);
                    replace(opened);
                    if (origin instanceof Origin.Stored && origin.files().size() == 1) {
                        preferences.opened(origin.files().get(0));
                    }
                    reading.start(problem -> background.window.execute(() -> ended(opened, problem)));
                    then.accept(opened);
                });
    }

    private void ended(OpenCapture opened, Optional<Problem> problem) {
        if (!opened.equals(current.get())) {
            return;
        }
        opened.tick();
        if (problem.isPresent() && opened.capture.store().count() == 0) {
            close();
        }
        problem.ifPresent(background::report);
    }

    /** Reads the file again with its marks and comments, or restarts the capture. Either keeps the filter. */
    public void reopen(Options options) {
        OpenCapture old = current.get();
        String filter = old.packets.filter.get();

        open(old.reading.origin, options, opened -> {
            if (!filter.isEmpty()) {
                opened.packets.applyKnownFilter(filter);
            }
            if (old.reading.origin instanceof Origin.Stored) {
                opened.adopt(old);
            }
        });
    }

    public boolean isOpening() {
        return opening.isBusy();
    }

    public void tick() {
        if (current.get() != null) {
            current.get().tick();
        }
    }

    public void close() {
        opening.stop();
        replace(null);
    }

    private void replace(@Nullable OpenCapture next) {
        OpenCapture old = current.get();
        background.notice.set("");
        current.set(next);
        if (old != null) {
            old.close();
            closing.removeIf(thread -> !thread.isAlive());
            closing.add(Background.start("closing", () -> Lane.discard(old.reading)));
        }
    }

    /** Closes, and waits until capturing programs have ended. */
    public void shutDown() {
        close();
        try {
            for (Thread thread : closing) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
