package org.rdmascope.gui.view;

import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.FlowSurvey;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.model.Address;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.output.stats.HostMatrix;
import org.rdmascope.text.Words;

/** Who sent how much to whom. A click on a cell keeps that pair's flows in the table. */
final class HostGrid extends Surface {
    private static final double SCALE = 40;
    private static final int SHADES = 32;

    private static final double NAMES = 110;
    private static final double TOP = 44;

    private HostMatrix matrix = FlowSurvey.EMPTY.matrix();
    private List<FlowResult> slow = List.of();
    private @Nullable FlowResult pointed;

    HostGrid(ResultTable<FlowResult> flows) {
        setOnMouseMoved(event -> {
            pointed = at(event.getX(), event.getY());
            redraw();
        });
        setOnMouseExited(event -> {
            pointed = null;
            redraw();
        });
        setOnMouseClicked(event -> {
            FlowResult pair = at(event.getX(), event.getY());
            flows.only(
                    pair == null
                            ? null
                            : new RowQuery.Only<>(name(pair), flow -> name(flow).equals(name(pair))));
        });
    }

    private static String name(FlowResult flow) {
        return flow.id().from() + " → " + flow.id().to();
    }

    void show(FlowSurvey survey) {
        matrix = survey.matrix();
        slow = survey.slowest();
        redraw();
    }

    private double cellWidth() {
        return Math.min(
                110, (getWidth() - NAMES - 8) / Math.max(1, matrix.receivers().size()));
    }

    private double cellHeight() {
        return Math.min(
                32, (getHeight() - TOP - SCALE) / Math.max(1, matrix.senders().size()));
    }

    private @Nullable FlowResult at(double x, double y) {
        int row = (int) ((y - TOP) / cellHeight());
        int column = (int) ((x - NAMES) / cellWidth());
        return x < NAMES
                        || y < TOP
                        || row >= matrix.senders().size()
                        || column >= matrix.receivers().size()
                ? null
                : matrix.between(matrix.senders().get(row), matrix.receivers().get(column));
    }

    private static String tail(Address host, double room) {
        String name = host.toString();
        int most = Math.max(2, (int) (room / 7));
        return name.length() <= most ? name : "…" + name.substring(name.length() - most + 1);
    }

    @Override
    protected void draw(GraphicsContext pen) {
        FlowResult under = pointed;
        text(
                pen,
                under != null
                        ? name(under) + ": " + Words.size(under.counts().bytes()) + " in "
                                + Words.count(under.flows(), "flow")
                        : matrix.cells().isEmpty()
                                ? "No flow carries data."
                                : (matrix.isWhole() ? "Senders" : "The busiest senders") + " down, receivers across",
                8,
                14,
                TextAlignment.LEFT,
                Ink.TEXT);
        double most = (double) matrix.cells().values().stream()
                .mapToLong(pair -> pair.counts().bytes())
                .max()
                .orElse(1);
        for (int column = 0; column < matrix.receivers().size(); column++) {
            text(
                    pen,
                    tail(matrix.receivers().get(column), cellWidth()),
                    NAMES + (column + 0.5) * cellWidth(),
                    TOP - 10,
                    TextAlignment.CENTER,
                    Ink.MUTED);
        }
        for (int row = 0; row < matrix.senders().size(); row++) {
            double top = TOP + row * cellHeight();
            if (row % (int) Math.ceil(11 / Math.max(1, cellHeight())) == 0) {
                text(
                        pen,
                        tail(matrix.senders().get(row), NAMES - 8),
                        NAMES - 6,
                        top + cellHeight() / 2,
                        TextAlignment.RIGHT,
                        Ink.MUTED);
            }
            for (int column = 0; column < matrix.receivers().size(); column++) {
                drawCell(
                        pen,
                        matrix.between(
                                matrix.senders().get(row), matrix.receivers().get(column)),
                        NAMES + column * cellWidth(),
                        top,
                        most);
            }
        }
        if (!matrix.cells().isEmpty()) {
            drawScale(pen, most);
        }
    }

    private void shade(GraphicsContext pen, double share, double x, double y, double width, double height) {
        pen.setGlobalAlpha(0.12 + 0.88 * share);
        pen.setFill(ink(Ink.BLUE));
        pen.fillRect(x, y, width, height);
        pen.setGlobalAlpha(1);
    }

    private void drawCell(GraphicsContext pen, @Nullable FlowResult pair, double x, double y, double most) {
        double width = cellWidth() - 1;
        double height = cellHeight() - 1;
        if (pair == null) {
            pen.setFill(ink(Ink.STRIPE));
            pen.fillRect(x, y, width, height);
            return;
        }
        double share = (double) pair.counts().bytes() / most;
        shade(pen, share, x, y, width, height);
        if (width >= 60 && height >= 13) {
            text(
                    pen,
                    Words.size(pair.counts().bytes()),
                    x + width / 2,
                    y + height / 2,
                    TextAlignment.CENTER,
                    share > 0.65 ? Ink.ON_COLOUR : Ink.TEXT);
        }
        if (slow.stream().anyMatch(flow -> name(flow).equals(name(pair)))) {
            pen.setStroke(ink(Ink.RED));
            pen.setLineWidth(2);
            pen.strokeRect(x + 1, y + 1, width - 2, height - 2);
        }
    }

    private void drawScale(GraphicsContext pen, double most) {
        double top = TOP + matrix.senders().size() * cellHeight() + 10;
        double step = Math.max(1, Math.floor(Math.min(160, getWidth() - NAMES - 8) / SHADES));
        for (int i = 0; i < SHADES; i++) {
            shade(pen, i / (SHADES - 1.0), NAMES + i * step, top, step, 9);
        }
        text(pen, "Bytes sent", NAMES - 6, top + 4, TextAlignment.RIGHT, Ink.MUTED);
        text(pen, "0", NAMES, top + 19, TextAlignment.LEFT, Ink.MUTED);
        text(pen, Words.size((long) most), NAMES + SHADES * step, top + 19, TextAlignment.RIGHT, Ink.MUTED);
    }
}
