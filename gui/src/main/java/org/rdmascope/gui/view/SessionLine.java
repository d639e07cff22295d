package org.rdmascope.gui.view;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.rdmascope.browse.Focus;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.model.SessionEvent;
import org.rdmascope.text.Words;

/** One session's events on the capture's time, with a lane for each kind. */
final class SessionLine extends TimeSurface {
    private List<SessionEvent> events = List.of();
    private List<SessionEvent.Kind> lanes = List.of();

    SessionLine(OpenCapture open) {
        super(open, open.time, 96);
    }

    void show(List<SessionEvent> next) {
        events = next;
        lanes = next.stream().map(SessionEvent::kind).distinct().toList();
        redraw();
    }

    private static Ink colour(SessionEvent event) {
        return switch (event.kind()) {
            case LOGIN, RECONNECT, RESUMED, FIRST_SEEN -> Ink.GREEN;
            case LOGOUT, NOTICE -> Ink.GREY;
            case HANG_UP -> event.reason() == SessionEvent.Reason.ORDERLY ? Ink.GREY : Ink.RED;
            case REFUSED, RESTART, ALERT -> Ink.RED;
            case STALL, RESET, PATH, BUSY -> Ink.YELLOW;
        };
    }

    private double y(SessionEvent.Kind kind) {
        return FLAGS + (getHeight() - FLAGS - AXIS_HEIGHT) * (lanes.indexOf(kind) + 0.5) / lanes.size();
    }

    private Optional<SessionEvent> nearest(Point2D at) {
        return events.stream()
                .min(Comparator.comparingDouble(
                        event -> at.distance(x(event.at().time()), y(event.kind()))));
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        ticks.forEach(x -> rule(pen, x, FLAGS, x, getHeight() - AXIS_HEIGHT, Ink.GRID));
        for (SessionEvent.Kind kind : lanes) {
            rule(pen, left, y(kind), left + span(), y(kind), Ink.GRID);
            text(pen, Words.of(kind), left - 10, y(kind), TextAlignment.RIGHT, Ink.MUTED);
        }
        clip(pen, 0, getHeight());
        for (SessionEvent event : events) {
            pen.setFill(ink(colour(event)));
            pen.fillOval(x(event.at().time()) - 5, y(event.kind()) - 5, 10, 10);
        }
        pen.restore();
        return !events.isEmpty();
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        nearest(at)
                .ifPresent(event -> readout(
                        pen,
                        at.getX(),
                        at.getY() + 10,
                        List.of(new Reading(colour(event), Words.printable(event.words())))));
    }

    @Override
    protected Optional<Focus> focusAt(Point2D at) {
        return nearest(at)
                .map(event -> Focus.of(
                        Objects.requireNonNullElse(event.connection(), 0),
                        event.at().frame()));
    }
}
