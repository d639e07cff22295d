package org.rdmascope.gui.model;

import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.FrameSelection;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.SequencePage;

/** The sequence diagram of the current connection, a page at a time and as far as it passes the display filter. */
public final class Sequence {
    private static final int PACKETS_BEFORE = SequencePage.PACKETS / 2;

    public final ObjectProperty<SequencePage> page = new SimpleObjectProperty<>(SequencePage.EMPTY);

    private record Request(int connection, long frame, int before) {}

    private final IndexedCapture capture;
    private final IntegerProperty connection;

    private final Lane lane;
    private @Nullable FrameSelection passing;
    private long requests;
    private long focus;
    private Request request = new Request(0, 0, 0);

    Sequence(
            IndexedCapture capture,
            IntegerProperty connection,
            ObjectProperty<Displayed> displayed,
            Background background) {

        this.capture = capture;
        this.connection = connection;
        lane = new Lane(background, "Drawing");
        displayed.subscribe(this::refilter);
    }

    /** The old selection has been closed, so no work may go on with it. */
    private void refilter(Displayed now) {
        if (now.selection() != passing) {
            lane.stop();
            passing = now.selection();
            request = new Request(request.connection(), focus, focus == 0 ? 0 : PACKETS_BEFORE);
            requests++;
            page.set(SequencePage.EMPTY);
        }
    }

    /** The frame that a view should bring into sight. */
    public long focus() {
        return focus;
    }

    /** Counts the pages asked for, so that a view can tell a new page from a longer one. */
    public long requests() {
        return requests;
    }

    /** Turns the page only if the frame is not on it. 0 does nothing. */
    void reveal(long frame) {
        if (frame == 0 || (frame == focus && request.connection() == connection.get())) {
            return;
        }
        if (request.connection() == connection.get()
                && !isBusy()
                && page.get().firstFrame() <= frame
                && frame <= page.get().lastFrame()) {
            focus = frame;
            requests++;
        } else {
            show(frame, PACKETS_BEFORE);
        }
    }

    public void first() {
        show(0, 0);
    }

    public void earlier() {
        show(page.get().firstFrame(), SequencePage.PACKETS);
    }

    public void later() {
        show(page.get().lastFrame() + 1, 0);
    }

    public void last() {
        show(Long.MAX_VALUE, SequencePage.PACKETS);
    }

    private void show(long frame, int before) {
        request = new Request(connection.get(), frame, before);
        focus = frame;
        requests++;
        update();
    }

    public boolean isBusy() {
        return lane.isBusy();
    }

    void update() {
        if (request.connection() != connection.get()) {
            request = new Request(connection.get(), 0, 0);
            focus = 0;
            requests++;
        }
        Request wanted = request;
        FrameSelection frames = passing;
        if (wanted.connection() != 0) {
            lane.keepFresh(
                    wanted,
                    capture.version() + (frames == null ? 0 : frames.scanned()),
                    () -> SequencePage.at(capture, wanted.connection(), wanted.frame(), wanted.before(), frames),
                    fresh -> {
                        if (!fresh.equals(page.get())) {
                            page.set(fresh);
                        }
                    });
        }
    }

    void close() {
        lane.stop();
    }
}
