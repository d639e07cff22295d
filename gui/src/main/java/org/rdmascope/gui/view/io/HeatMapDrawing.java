package org.rdmascope.gui.view.io;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.rdmascope.browse.commands.HeatMap;
import org.rdmascope.gui.model.CommandOverview;
import org.rdmascope.gui.model.OpenCapture;
import org.rdmascope.gui.model.Reading;
import org.rdmascope.gui.view.Legend;
import org.rdmascope.gui.widget.Nodes;
import org.rdmascope.text.Words;

/** Latency over time. A drag chooses the commands in its box. */
final class HeatMapDrawing extends CommandDrawing {
    private static final double LEFT = 66;
    private static final double TILE = 7;
    private static final double PALEST = 0.45;

    HeatMapDrawing(OpenCapture open) {
        super(open, CommandOverview.Part.HEAT_MAP, LEFT);
        model.heatMap.subscribe(this::redraw);
    }

    BorderPane framed() {
        HBox shades = new HBox();
        for (int step = 0; step <= 4; step++) {
            Rectangle shade = Nodes.styled(new Rectangle(10, 10), "ink-blue");
            shade.setOpacity(PALEST + (1 - PALEST) * step / 4);
            shades.getChildren().add(shade);
        }
        Label scale = Legend.entry("blue", "");
        scale.setGraphic(shades);
        shades.setAlignment(Pos.CENTER);
        model.heatMap.subscribe(map -> scale.setText(
                map == null || map.most() < 2 ? "1 command" : "1 to " + Nodes.number(map.most()) + " commands"));
        Label troubled = Legend.entry("red", "failed or hung");
        troubled.setGraphic(Nodes.icon(Feather.X, "error"));
        return frame(
                Legend.hint("Drag a box around commands to see what sets them apart"),
                scale,
                troubled,
                Legend.entry("orange", "chosen"));
    }

    @Override
    protected void resizeModel() {
        model.resize((int) Math.max(1, span() / TILE), (int) Math.max(1, (bottom() - FLAGS) / TILE));
    }

    private double y(double fraction) {
        return bottom() - fraction * (bottom() - FLAGS);
    }

    private int rowAt(HeatMap map, double y) {
        return map.rowAt((bottom() - y) / (bottom() - FLAGS));
    }

    @Override
    protected boolean drawData(GraphicsContext pen, Set<Double> ticks) {
        HeatMap map = model.heatMap.get();
        if (map == null || open.io.log.size() == 0) {
            drawNothing(pen, map == null ? "Placing the commands…" : "There are no commands to draw.");
            return false;
        }
        ticks.forEach(x -> rule(pen, x, FLAGS, x, bottom(), Ink.GRID));
        for (long nanos : map.scale.ticks((int) ((bottom() - FLAGS) / 22))) {
            double y = y(map.scale.fractionOf(nanos));
            rule(pen, left, y, left + span(), y, Ink.GRID);
            text(pen, Words.duration(nanos), left - 8, y, TextAlignment.RIGHT, Ink.MUTED);
        }
        rule(pen, left, bottom(), left + span(), bottom(), Ink.MUTED);
        clip(pen, FLAGS, bottom());
        for (int column = 0; column < map.columns; column++) {
            double from = Math.floor(x(map.startOf(column)));
            double width = Math.max(1, Math.floor(x(map.startOf(column + 1))) - from);
            for (int row = 0; row < map.rows; row++) {
                HeatMap.Tile tile = map.tile(column, row);
                if (tile != null) {
                    double top = Math.floor(y((row + 1.0) / map.rows));
                    drawTile(
                            pen,
                            tile,
                            map.most(),
                            new Rectangle2D(
                                    from, top, width, Math.max(1, Math.floor(y((double) row / map.rows)) - top)));
                }
            }
        }
        pen.restore();
        return true;
    }

    /** Shaded by the logarithm of the count, so that one slow command still shows beside thousands. */
    private void drawTile(GraphicsContext pen, HeatMap.Tile tile, long most, Rectangle2D box) {
        boolean standsOut = tile.chosen() > 0 || tile.troubled() > 0 || tile.count() == 0;
        pen.setFill(ink(
                tile.count() == 0
                        ? Ink.GRID
                        : tile.chosen() > 0 ? Ink.ORANGE : tile.troubled() > 0 ? Ink.RED : Ink.BLUE));
        pen.setGlobalAlpha(
                standsOut || most < 2
                        ? 1
                        : PALEST + (1 - PALEST) * Math.log((double) tile.count()) / Math.log((double) most));
        if (tile.troubled() == 0) {
            pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
            return;
        }
        // A cross, since red alone is hard to tell from orange, and a chosen command may have failed.
        pen.setStroke(pen.getFill());
        pen.setLineWidth(2);
        pen.strokeLine(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
        pen.strokeLine(box.getMinX(), box.getMaxY(), box.getMaxX(), box.getMinY());
    }

    private HeatMap.@Nullable Tile tileAt(HeatMap map, Point2D at) {
        return at.getY() > bottom() || at.getX() < left
                ? null
                : map.tile(map.columnAt(timeAt(at.getX())), rowAt(map, at.getY()));
    }

    @Override
    protected void drawValues(GraphicsContext pen, Point2D at) {
        HeatMap map = model.heatMap.get();
        HeatMap.Tile tile = tileAt(map, at);
        if (tile == null) {
            return;
        }
        int row = rowAt(map, at.getY());
        List<Reading> lines = new ArrayList<>();
        lines.add(new Reading(
                Ink.BLUE,
                Words.count(tile.count(), "command") + " of " + Words.duration(map.floorOf(row)) + " to "
                        + Words.duration(map.floorOf(row + 1))));
        if (tile.troubled() > 0) {
            lines.add(new Reading(Ink.RED, Nodes.number(tile.troubled()) + " failed or hung"));
        }
        if (tile.hidden() > 0) {
            lines.add(new Reading(Ink.GREY, Nodes.number(tile.hidden()) + " more that the search leaves out"));
        }
        readout(pen, at.getX(), at.getY() + 12, lines);
    }

    @Override
    protected OptionalLong placeAt(Point2D at) {
        HeatMap.Tile tile = model.heatMap.get() == null ? null : tileAt(model.heatMap.get(), at);
        return tile == null || tile.count() == 0 ? OptionalLong.empty() : OptionalLong.of(tile.slowest());
    }

    @Override
    protected void drawDrag(GraphicsContext pen, double x, double width) {
        double y = pointer == null ? dragStartY : pointer.getY();
        pen.fillRect(x, Math.min(y, dragStartY), width, Math.max(2, Math.abs(y - dragStartY)));
    }

    @Override
    protected void dragged(long from, long to, boolean withShift) {
        HeatMap map = model.heatMap.get();
        if (withShift) {
            zoom.show(from, to);
        } else if (map != null) {
            model.choose(map.choose(
                    map.columnAt(from),
                    rowAt(map, dragStartY),
                    map.columnAt(to),
                    rowAt(map, pointer == null ? dragStartY : pointer.getY())));
        }
    }
}
