package org.rdmascope.gui.view.io;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.text.TextAlignment;
import org.rdmascope.browse.commands.CommandContrast;
import org.rdmascope.browse.commands.CommandIndex;
import org.rdmascope.browse.commands.TimeLine;
import org.rdmascope.gui.model.CommandOverview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.gui.view.Legend;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.report.CommandStory;
import org.rdmascope.output.stats.Blame;
import org.rdmascope.text.Words;

/** A track for each connection, in which overlapping commands lie below one another, coloured by whose time they take. */
final class TimeLineDrawing extends CommandDrawing {
    private static final double LEFT = 104;
    private static final double THICKEST_LANE = 20;
    private static final double THINNEST_LANE = 3;
    private static final double LOWEST_TRACK = 20;
    private static final double GAP = 6;
    private static final double COLUMN = 2;

    /** Where a track is drawn. */
    private record Placed(TimeLine.Track track, double top, double height, double lane) {}

    private final ScrollBar down = new ScrollBar();
    private List<Placed> placed = List.of();

    TimeLineDrawing(OpenCapture open) {
        super(open, CommandOverview.Part.TIME_LINE, LEFT);
        down.setOrientation(Orientation.VERTICAL);
        down.setUnitIncrement(LOWEST_TRACK);
        down.valueProperty().subscribe(this::place);
        model.timeLine.subscribe(this::place);
        heightProperty().subscribe(this::place);
        open.io.selected.subscribe(this::redraw);
    }

    BorderPane framed() {
        Label hint = Nodes.named("time-line-hint", Legend.hint(""));
        model.timeLine.subscribe(line -> hint.setText(line == null ? "" : hint(line)));
        BorderPane frame = frame(hint, Legend.entry("red", "failed or hung"), Legend.entry("orange", "selected"));
        frame.setRight(down);
        return frame;
    }

    private static String hint(TimeLine line) {
        return Nodes.number(line.commands())
                + (line.commands() == 1 ? " command. " : " commands. ")
                + (line.moreConnections() == 0
                        ? ""
                        : "No room for " + Words.count(line.moreConnections(), "more connection")
                                + ": filter the table. ")
                + (line.hasBars()
                        ? "W and S zoom, A and D pan"
                        : "The height is how many were outstanding; zoom in to see each");
    }

    @Override
    protected void resizeModel() {
        model.resize((int) Math.max(1, span() / COLUMN), 1);
    }

    /** Lanes grow thinner until all fit, and only then does it scroll. */
    private void place() {
        TimeLine line = model.timeLine.get();
        List<TimeLine.Track> tracks = line == null ? List.of() : line.tracks();
        double view = bottom() - FLAGS;
        double room = view - GAP * tracks.size();
        double lane = THICKEST_LANE;
        while (lane > THINNEST_LANE && needed(tracks, lane) > room) {
            lane--;
        }
        List<Placed> all = new ArrayList<>();
        double used = 0;
        for (TimeLine.Track track : tracks) {
            double height = Math.max(
                    LOWEST_TRACK, track.steps().isEmpty() ? track.lanes() * lane : Math.floor(room / tracks.size()));
            all.add(new Placed(track, FLAGS + used + GAP / 2 - down.getValue(), height, lane));
            used += height + GAP;
        }
        placed = all;
        down.setVisible(used > view);
        down.setMax(Math.max(0, used - view));
        down.setVisibleAmount(down.getMax() * view / Math.max(1, used));
        down.setBlockIncrement(view);
        down.setValue(Math.min(down.getValue(), down.getMax()));
        redraw();
    }

    private static double needed(List<TimeLine.Track> tracks, double lane) {
        return tracks.stream()
                .mapToDouble(track -> Math.max(LOWEST_TRACK, track.lanes() * lane))
                .sum();
    }

    /** Over the names, the wheel scrolls the tracks. */
    @Override
    protected void scrolled(ScrollEvent event) {
        if (event.getX() < left) {
            down.setValue(Math.max(0, Math.min(down.getMax(), down.getValue() - event.getDeltaY())));
            event.consume();
        } else {
            super.scrolled(event);
        }
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        TimeLine line = model.timeLine.get();
        if (line == null || open.io.log.size() == 0) {
            drawNothing(pen, line == null ? "Placing the commands…" : "There are no commands to draw.");
            return false;
        }
        ticks.forEach(x -> rule(pen, x, FLAGS, x, bottom(), Ink.GRID));
        double deepest = line.tracks().stream()
                .flatMap(track -> track.steps().stream())
                .mapToDouble(TimeLine.Step::depth)
                .max()
                .orElse(1);
        for (Placed track : placed) {
            double end = track.top + track.height;
            if (end < FLAGS || track.top > bottom()) {
                continue;
            }
            double name = Math.max(FLAGS, track.top) + LOWEST_TRACK / 2;
            if (name < Math.min(end, bottom())) {
                text(
                        pen,
                        fitted("Connection " + track.track.connection(), SMALL, left - 14),
                        8,
                        name,
                        TextAlignment.LEFT,
                        Ink.TEXT);
            }
            if (!line.hasBars() && name + 20 < Math.min(end, bottom())) {
                text(pen, "0 to " + Words.rounded(deepest), 8, name + 15, TextAlignment.LEFT, Ink.MUTED);
            }
            if (end + GAP / 2 < bottom()) {
                rule(pen, 0, end + GAP / 2, left + span(), end + GAP / 2, Ink.GRID);
            }
            clip(pen, FLAGS, bottom());
            drawSteps(pen, line, track, deepest);
            track.track.bars().forEach(bar -> drawBar(pen, track, bar));
            pen.restore();
        }
        rule(pen, left, bottom(), left + span(), bottom(), Ink.MUTED);
        return true;
    }

    private void drawSteps(GraphicsContext pen, TimeLine line, Placed track, double deepest) {
        List<TimeLine.Step> steps = track.track.steps();
        double each = (double) line.span().nanos() / Math.max(1, steps.size());
        for (int column = 0; column < steps.size(); column++) {
            TimeLine.Step step = steps.get(column);
            if (step.depth() > 0 || step.isTroubled()) {
                double from = Math.floor(x(line.span().from() + Math.round(each * column)));
                double to = Math.floor(x(line.span().from() + Math.round(each * (column + 1))));
                double height = Math.max(step.isTroubled() ? 4 : 1, Math.rint(track.height * step.depth() / deepest));
                pen.setFill(ink(step.isTroubled() ? Ink.RED : Ink.GREY));
                pen.fillRect(from, track.top + track.height - height, Math.max(1, to - from), height);
            }
        }
    }

    private void drawBar(GraphicsContext pen, Placed track, TimeLine.Bar bar) {
        CommandResult command = bar.row().value();
        double top = Math.floor(track.top + bar.lane() * track.lane);
        double height = track.lane - 1;
        double from = x(bar.span().from());
        double whole = x(bar.span().to()) - from;
        // A gap tells it from the next in its lane.
        double width = Math.max(1, whole > 4 ? whole - 1 : whole);
        CommandContrast contrast = model.contrast.get();
        pen.setGlobalAlpha(contrast == null || contrast.ids().get((int) command.id()) ? 1 : 0.25);
        LatencySplit split = command.split();
        LatencySplit.Wait main = split == null ? null : split.mainWait();
        boolean isTroubled = CommandIndex.isTroubled(command);
        if (isTroubled || split == null || main == null || width < 4) {
            pen.setFill(ink(isTroubled ? Ink.RED : main == null ? Ink.GREY : Waterfall.colour(main.party())));
            pen.fillRect(from, top, isTroubled ? Math.max(3, width) : width, height);
        } else {
            for (LatencySplit.Wait wait : split.waits()) {
                pen.setFill(ink(Waterfall.colour(wait.party())));
                pen.fillRect(
                        x(wait.from()),
                        top,
                        Math.max(0, Math.min(x(wait.to()), from + width) - x(wait.from())),
                        height);
            }
        }
        double start = Math.max(from, left) + 4;
        double room = Math.min(from + width, left + span()) - start - 2;
        if (height >= 12 && room > 36) {
            text(pen, fitted(name(command), SMALL, room), start, top + height / 2, TextAlignment.LEFT, Ink.ON_COLOUR);
        }
        pen.setGlobalAlpha(1);
        if (open.io.selected.get() != null
                && open.io.selected.get().index() == bar.row().index()) {
            pen.setStroke(ink(Ink.ORANGE));
            pen.setLineWidth(2);
            pen.strokeRect(from, top, width, height);
        }
    }

    private static String name(CommandResult command) {
        return Words.printable(command.name())
                + (command.bytesAsked() > 0 ? " " + Words.size(command.bytesAsked()) : "");
    }

    private Optional<Placed> trackAt(Point2D at) {
        return placed.stream()
                .filter(track -> at.getY() >= track.top && at.getY() < Math.min(bottom(), track.top + track.height))
                .findFirst();
    }

    /** The nearest within two pixels, since a bar may be thinner than the pointer can hit. */
    private Optional<TimeLine.Bar> barAt(Point2D at) {
        ToDoubleFunction<TimeLine.Bar> distance = bar -> Math.max(
                x(bar.span().from()) - at.getX(), at.getX() - x(bar.span().to()));
        return trackAt(at)
                .flatMap(track -> track.track.bars().stream()
                        .filter(bar -> bar.lane() == (int) ((at.getY() - track.top) / track.lane)
                                && distance.applyAsDouble(bar) <= 2)
                        .min(Comparator.comparingDouble(distance)));
    }

    @Override
    protected OptionalLong placeAt(Point2D at) {
        return barAt(at).stream().mapToLong(bar -> bar.row().index()).findFirst();
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        List<Reading> lines = new ArrayList<>();
        barAt(at).ifPresent(bar -> {
            CommandResult command = bar.row().value();
            Ink ink = CommandIndex.isTroubled(command) ? Ink.RED : Ink.GREY;
            lines.add(new Reading(ink, Words.printable(CommandStory.heading(command))));
            String took = Words.duration(bar.span().nanos());
            lines.add(new Reading(
                    ink,
                    command.completed() == null
                            ? "No completion after " + took
                            : Words.printable(String.valueOf(command.status())) + " after " + took));
            LatencySplit split = command.split();
            for (LatencySplit.Party party : LatencySplit.Party.values()) {
                if (split != null && split.nanos(party) > 0) {
                    lines.add(new Reading(
                            Waterfall.colour(party), Words.duration(split.nanos(party)) + " " + Blame.place(party)));
                }
            }
        });
        trackAt(at)
                .map(track -> track.track.steps())
                .filter(steps -> !steps.isEmpty())
                .ifPresent(steps -> {
                    TimeLine.Step step =
                            steps.get(Math.min(steps.size() - 1, (int) (fraction(at.getX()) * steps.size())));
                    lines.add(new Reading(
                            step.isTroubled() ? Ink.RED : Ink.GREY,
                            Words.rounded(step.depth()) + " outstanding on average"));
                });
        readout(pen, at.getX(), at.getY() + 12, lines);
    }
}
