package org.rdmascope.gui.view;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.Focus;
import org.rdmascope.browse.Row;
import org.rdmascope.gui.model.KeyLanes;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.gui.widget.ZoomSurface;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Step;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** One lane for each key index; if they do not all fit, for those in use in the time shown. Inferred steps are hollow and dashed. */
final class KeyTimeline extends ZoomSurface {
    private static final double LANE = 44;
    private static final double BADGE_HEIGHT = 17;
    private static final double BADGE_WIDTH = 38;
    private static final double DOT_WIDTH = 9;
    private static final Font BADGE = Font.font(10);

    final ScrollBar laneBar = new ScrollBar();

    /** A step where it was last drawn. */
    private record Drawn(Rectangle2D box, Row<ChainResult> chain, Step stage) {}

    private final OpenCapture open;
    private final KeyLanes model;
    private final List<Drawn> drawn = new ArrayList<>();

    KeyTimeline(OpenCapture open) {
        super(open.keys.zoom, 176);
        this.open = open;
        model = open.keys;
        laneBar.setOrientation(Orientation.VERTICAL);
        laneBar.valueProperty().subscribe(this::redraw);
        model.tracks.subscribe(tracks -> fitLanes(false));
        zoom.shown.subscribe((before, now) -> fitLanes(false));
        model.evenlySpaced.subscribe((before, now) -> fitLanes(true));
        heightProperty().subscribe((before, now) -> fitLanes(true));
        model.table.selected.subscribe(
                (before, now) -> fitLanes(before == null || now == null || before.index() != now.index()));
    }

    static String name(Step.Kind kind) {
        return switch (kind) {
            case READ, WRITE -> kind.name();
            case REGISTER, ADVERTISE, ATOMIC, INVALIDATE -> Words.of(kind);
        };
    }

    static Ink colour(Step stage) {
        return stage.refused()
                ? Ink.RED
                : switch (stage.kind()) {
                    case REGISTER -> Ink.GREY;
                    case ADVERTISE -> Ink.BLUE;
                    case READ -> Ink.GREEN;
                    case WRITE, ATOMIC -> Ink.PURPLE;
                    case INVALIDATE -> Ink.ORANGE;
                };
    }

    static Sentence describe(Step stage) {
        if (!stage.isSeen()) {
            return Sentence.plain("Inferred: " + stage.reason());
        }
        Sentence words = Sentence.plain("Seen" + (stage.count() > 1 ? " " + stage.count() + " times" : ""));
        if (stage.last().frame() > stage.first().frame()) {
            words = words.and(", up to frame {last}").frame(stage.last().frame());
        }
        if (stage.bytes() > 0) {
            words = words.and(", {size}").size(stage.bytes());
        }
        return words.and(stage.refused() ? ", refused by the responder" : "");
    }

    private boolean isInView(KeyLanes.Life life) {
        return life.to() >= zoom.shown.get().from()
                && life.from() <= zoom.shown.get().to();
    }

    private boolean isSelected(KeyLanes.Life life) {
        Row<ChainResult> selected = model.table.selected.get();
        return selected != null && selected.index() == life.chain().index();
    }

    private List<KeyLanes.Track> lanes() {
        return model.tracks.get().stream()
                .filter(track -> model.tracks.get().size() <= room()
                        || track.lives().stream().anyMatch(this::isInView))
                .toList();
    }

    private int room() {
        return Math.max(1, (int) ((getHeight() - AXIS_HEIGHT) / LANE));
    }

    private void fitLanes(boolean revealSelected) {
        List<KeyLanes.Track> lanes = lanes();
        int hidden = Math.max(0, lanes.size() - room());
        int first = (int) laneBar.getValue();
        for (int i = 0; revealSelected && i < lanes.size(); i++) {
            if (lanes.get(i).lives().stream().anyMatch(this::isSelected)) {
                first = Math.min(i, Math.max(first, i - room() + 1));
            }
        }
        laneBar.setMax(hidden);
        laneBar.setVisibleAmount((double) hidden * room() / Math.max(1, lanes.size()));
        laneBar.setValue(Math.min(first, hidden));
        laneBar.setVisible(hidden > 0);
        redraw();
    }

    /** Over the lanes' names, the wheel scrolls them. */
    @Override
    protected void scrolled(ScrollEvent event) {
        if (event.getX() < left) {
            laneBar.setValue(Math.max(0, Math.min(laneBar.getMax(), laneBar.getValue() - event.getDeltaY() / 40)));
        } else {
            super.scrolled(event);
        }
    }

    private Optional<Drawn> at(@Nullable Point2D point) {
        return drawn.stream()
                .filter(each ->
                        point != null && point.getX() >= left && each.box().contains(point))
                .reduce((under, over) -> over);
    }

    @Override
    protected void clicked(Point2D point, boolean twice) {
        at(point).ifPresent(step -> {
            model.table.selectPlace(step.chain().index());
            open.selection.choose(
                    Focus.ofKey(step.chain()).movedTo(step.stage().first().frame()));
            if (twice) {
                open.navigation.jumpTo(step.stage().first().frame());
            }
        });
    }

    @Override
    protected void drawContent(GraphicsContext pen) {
        drawn.clear();
        if (model.tracks.get().isEmpty()) {
            pen.setFont(Font.font(14));
            text(pen, "No key chain to draw.", getWidth() / 2, getHeight() / 2, TextAlignment.CENTER, Ink.MUTED);
            return;
        }
        double bottom = getHeight() - AXIS_HEIGHT;
        List<KeyLanes.Track> lanes =
                lanes().stream().skip((long) laneBar.getValue()).limit(room()).toList();
        Map<Double, String> ticks = ticks();
        for (int i = 0; i < lanes.size(); i++) {
            drawLaneName(pen, lanes.get(i), i);
        }
        ticks.keySet().forEach(x -> rule(pen, x, 0, x, bottom, Ink.GRID));
        rule(pen, 0, bottom, getWidth(), bottom, Ink.GRID);
        drawAxisLabels(pen, ticks);
        clip(pen, 0, bottom);
        for (int i = 0; i < lanes.size(); i++) {
            double top = i * LANE;
            double labelledUpTo = Double.NEGATIVE_INFINITY;
            for (KeyLanes.Life life :
                    lanes.get(i).lives().stream().filter(this::isInView).toList()) {
                labelledUpTo = drawLife(pen, life, top, labelledUpTo);
            }
        }
        pen.restore();
        at(pointer).ifPresent(step -> drawTip(pen, step));
    }

    private Map<Double, String> ticks() {
        long zero = open.capture.store().firstTime();
        if (!model.evenlySpaced.get()) {
            return timeTicks(zero);
        }
        Map<Double, String> ticks = new TreeMap<>();
        model.timesInView(Math.max(1, (int) (span() / 130)))
                .forEach((place, time) -> ticks.put(x(place), Nodes.seconds(time - zero, 6) + " s"));
        return ticks;
    }

    private void drawLaneName(GraphicsContext pen, KeyLanes.Track lane, int place) {
        double top = place * LANE;
        if (place % 2 == 1) {
            pen.setFill(ink(Ink.STRIPE));
            pen.fillRect(0, top, getWidth(), LANE);
        }
        pen.setFont(MONOSPACED);
        text(pen, "index 0x" + HexFormat.of().toHexDigits(lane.index(), 6), 12, top + 15, TextAlignment.LEFT, Ink.TEXT);
        pen.setFont(SMALL);
        String owner = lane.owner().toString().length() <= 15
                ? lane.owner().toString()
                : "…"
                        + lane.owner()
                                .toString()
                                .substring(lane.owner().toString().length() - 14);
        text(pen, owner + ", conn. " + lane.connection(), 12, top + 31, TextAlignment.LEFT, Ink.MUTED);
    }

    /** Returns how far the labels of this lane now reach. */
    private double drawLife(GraphicsContext pen, KeyLanes.Life life, double top, double labelledUpTo) {
        boolean worded = model.evenlySpaced.get() && x(zoom.shown.get().from() + KeyLanes.STEP) - left >= BADGE_WIDTH;
        double width = worded ? BADGE_WIDTH : DOT_WIDTH;
        double middle = top + 29;
        double from = x(life.from()) - width / 2;
        double to = x(life.to()) + width / 2;
        if (isSelected(life)) {
            double aside = model.evenlySpaced.get() ? 3 : 13;
            pen.setFill(ink(Ink.SELECTION));
            pen.fillRoundRect(from - aside, top + 2, Math.max(to - from, 66) + 2 * aside, LANE - 4, 8, 8);
        }
        rule(pen, from + width / 2, middle, to - width / 2, middle, Ink.MUTED);
        for (KeyLanes.Placed step : life.steps()) {
            // In true time an inferred step has the time of a seen one, and would hide behind it.
            double aside = model.evenlySpaced.get() ? 0 : step.order() * (width + 1);
            Rectangle2D box = new Rectangle2D(
                    Math.floor(x(step.from()) - width / 2 + aside),
                    Math.floor(middle - BADGE_HEIGHT / 2),
                    Math.floor(Math.max(0, x(step.to()) - x(step.from())) + width),
                    BADGE_HEIGHT);
            drawn.add(new Drawn(box, life.chain(), step.stage()));
            drawStep(pen, step.stage(), box, worded);
        }
        double labelAt = Math.max(left, from);
        if (labelAt < labelledUpTo) {
            return labelledUpTo;
        }
        pen.setFont(BADGE);
        text(
                pen,
                Hex.key(life.chain().value().key()),
                labelAt,
                top + 11,
                TextAlignment.LEFT,
                isSelected(life) ? Ink.TEXT : Ink.MUTED);
        return labelAt + 74;
    }

    private void drawStep(GraphicsContext pen, Step stage, Rectangle2D box, boolean worded) {
        pen.setFill(ink(stage.isSeen() ? colour(stage) : Ink.PAPER));
        pen.fillRoundRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight(), 6, 6);
        if (!stage.isSeen()) {
            pen.setStroke(ink(colour(stage)));
            pen.setLineDashes(3, 2);
            pen.strokeRoundRect(
                    box.getMinX() + 0.5, box.getMinY() + 0.5, box.getWidth() - 1, box.getHeight() - 1, 6, 6);
            pen.setLineDashes();
        }
        if (worded) {
            String name = name(stage.kind());
            boolean roomy = box.getWidth() > 2 * BADGE_WIDTH;
            pen.setFont(BADGE);
            double centre = (Math.max(left, box.getMinX()) + Math.min(left + span(), box.getMaxX())) / 2;
            text(
                    pen,
                    roomy
                            ? name + (stage.count() > 1 ? " ×" + stage.count() : "")
                            : name.length() > 5 ? name.substring(0, 3) : name,
                    roomy ? centre : box.getMinX() + box.getWidth() / 2,
                    box.getMinY() + BADGE_HEIGHT / 2,
                    TextAlignment.CENTER,
                    stage.isSeen() ? Ink.ON_COLOUR : Ink.TEXT);
        }
    }

    private void drawTip(GraphicsContext pen, Drawn step) {
        readout(
                pen,
                step.box().getMinX(),
                step.box().getMaxY() + 6,
                List.of(new Reading(
                        colour(step.stage()),
                        Hex.key(step.chain().value().key()) + " "
                                + name(step.stage().kind()) + ", frame "
                                + step.stage().first().frame() + ". "
                                + describe(step.stage()).words())));
    }
}
