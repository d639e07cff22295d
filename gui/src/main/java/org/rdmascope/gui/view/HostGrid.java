package org.rdmascope.gui.view;

import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.gui.model.ResultTable;
import org.rdmascope.gui.widget.Surface;
import org.rdmascope.model.Address;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.output.stats.HostMatrix;
import org.rdmascope.text.Words;

/** Who sent how much to whom. A click on a cell keeps that pair's flows in the table. */
final class HostGrid extends Surface {
    static final int MOST_HOSTS = 24;
    private static final double NAMES = 110;
    private static final double TOP = 44;
    private HostMatrix matrix = HostMatrix.of(List.of(), MOST_HOSTS);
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

    void show(HostMatrix next) {
        matrix = next;
        redraw();
    }

    private double cellWidth() {
        return Math.min(
                110, (getWidth() - NAMES - 8) / Math.max(1, matrix.receivers().size()));
    }

    private double cellHeight() {
        return Math.min(
                32, (getHeight() - TOP - 8) / Math.max(1, matrix.senders().size()));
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
                                ? "The host matrix shows when the capture has been read."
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
                FlowResult pair = matrix.between(
                        matrix.senders().get(row), matrix.receivers().get(column));
                pen.setGlobalAlpha(
                        pair == null ? 1 : 0.15 + 0.85 * (double) pair.counts().bytes() / most);
                pen.setFill(ink(pair == null ? Ink.STRIPE : Ink.BLUE));
                pen.fillRect(NAMES + column * cellWidth(), top, cellWidth() - 1, cellHeight() - 1);
            }
            pen.setGlobalAlpha(1);
        }
    }
}
