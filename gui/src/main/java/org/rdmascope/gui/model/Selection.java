package org.rdmascope.gui.model;

import java.io.IOException;
import java.util.Objects;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.IndexedCapture;
import org.rdmascope.browse.Relations;
import org.rdmascope.browse.TimeRange;
import org.rdmascope.model.Finding;

/** What the user is looking at. Every view shows it, and every view can change it. */
public final class Selection {
    /** What was chosen and, a moment later, also what that belongs to. */
    public final ObjectProperty<Focus> focus = new SimpleObjectProperty<>(Focus.NOTHING);
    /** The connection that the diagram and the plots show, or 0. A frame of no connection leaves it as it is. */
    public final IntegerProperty connection = new SimpleIntegerProperty();
    /** The time that the tables and the packet list are limited to; null for all of it. */
    public final ObjectProperty<TimeRange> range = new SimpleObjectProperty<>();

    private final IndexedCapture capture;
    private final Background background;
    private final Relations relations;
    private final Lane lane;
    private Lane.Work<Focus> chosen = () -> Focus.NOTHING;
    private long choices;
    private boolean connectionChosen;

    Selection(IndexedCapture capture, Background background) {
        this.capture = capture;
        this.background = background;
        relations = new Relations(capture);
        lane = new Lane(background, "Looking up");
    }

    public void choose(Focus next) {
        choose(next, () -> next);
    }

    /** At the frame that shows it best. */
    public void choose(Finding finding) {
        int id = Objects.requireNonNullElse(finding.connection(), 0);
        choose(Focus.of(id, 0), () -> Focus.of(id, relations.decisiveFrame(finding)));
    }

    private void choose(Focus known, Lane.Work<Focus> whole) {
        chosen = whole;
        choices++;
        if (known.connection() != 0) {
            connectionChosen = true;
            connection.set(known.connection());
        }
        lookUp(choices);
        focus.set(known);
    }

    /** Keeps the frame if it is one of that connection. 0 changes nothing. */
    public void chooseConnection(int id) {
        if (id > 0 && (id != focus.get().connection() || id != connection.get())) {
            choose(id == focus.get().connection() ? focus.get() : Focus.of(id, 0));
        }
    }

    /** The connection to show until the user has chosen one. */
    void suggest(int id) {
        if (!connectionChosen) {
            connection.set(id);
        }
    }

    /** For when more results have been read in. */
    void refresh() {
        if (!lane.isBusy() && focus.get().frame() != 0) {
            lookUp(choices);
        }
    }

    private void lookUp(long choice) {
        Lane.Work<Focus> work = chosen;
        lane.keepFresh(choice, capture.version(), () -> relations.complete(work.run()), found -> {
            if (!found.equals(focus.get())) {
                focus.set(found);
            }
        });
    }

    /** Whether the focus may still lack its command, key or operation. */
    public boolean isIncomplete() {
        return lane.isBusy();
    }

    public void chooseRange(long from, long to) {
        try {
            range.set(TimeRange.of(capture.store(), from, to));
        } catch (IOException e) {
            background.report("Cannot read the capture", e);
        }
    }

    Extent frames() {
        return range.get() == null ? Extent.ALL : range.get().frames();
    }

    void close() {
        lane.stop();
    }
}
