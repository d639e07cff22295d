package org.rdmascope.output.report;

import java.util.List;
import java.util.Objects;
import org.rdmascope.model.Address;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.SlowFlow;
import org.rdmascope.output.stats.HostMatrix;
import org.rdmascope.text.Words;

/** What each host sent to each other, as an inline picture. */
final class SvgMatrix {
    static final int MOST_HOSTS = 64;
    private static final int WIDTH = 960;
    private static final int LARGEST_CELL = 30;
    private static final int PIXELS_PER_LETTER = 7;
    private static final int GAP = 6;

    private SvgMatrix() {}

    /** The longer list of hosts runs across, so that an incast takes one row. */
    static void draw(Html html, HostMatrix matrix, List<SlowFlow> slowFlows) {
        boolean sendersAcross = matrix.senders().size() > matrix.receivers().size();
        List<Address> columns = sendersAcross ? matrix.senders() : matrix.receivers();
        List<Address> rows = sendersAcross ? matrix.receivers() : matrix.senders();
        int left = labelWidth(rows);
        int top = labelWidth(columns);
        int cell = Math.min(LARGEST_CELL, (WIDTH - left) / columns.size());
        long most = matrix.cells().values().stream()
                .mapToLong(pair -> pair.counts().bytes())
                .max()
                .orElse(1);
        html.markup("<figure>")
                .element(
                        "figcaption",
                        "Bytes from each "
                                + (sendersAcross ? "column's host to each row's" : "row's host to each column's")
                                + (matrix.isWhole() ? "" : ", for the " + MOST_HOSTS + " busiest")
                                + ". The strongest colour is " + Words.size(most)
                                + (slowFlows.isEmpty() ? "" : ", and an outline marks a slow flow")
                                + ". Point at a cell for its figures.");
        html.markup("<svg role=\"img\" viewBox=\"0 0 " + WIDTH + " " + (top + cell * rows.size() + GAP) + "\">\n");
        for (int column = 0; column < columns.size(); column++) {
            html.element(
                    "text transform=\"translate(" + (left + cell * column + cell / 2 + 4) + " " + (top - GAP)
                            + ") rotate(-90)\"",
                    columns.get(column).toString());
        }
        for (int row = 0; row < rows.size(); row++) {
            int y = top + cell * row;
            html.element(
                    "text text-anchor=\"end\" x=\"" + (left - GAP) + "\" y=\"" + (y + cell / 2 + 4) + "\"",
                    rows.get(row).toString());
            html.markup("<rect class=\"no-traffic\" x=\"" + left + "\" y=\"" + y + "\" width=\""
                    + (cell * columns.size() - 1) + "\" height=\"" + (cell - 1) + "\"/>");
            for (int column = 0; column < columns.size(); column++) {
                FlowResult pair = sendersAcross
                        ? matrix.between(columns.get(column), rows.get(row))
                        : matrix.between(rows.get(row), columns.get(column));
                if (pair != null) {
                    html.markup("<rect x=\"" + (left + cell * column) + "\" y=\"" + y + "\" width=\"" + (cell - 1)
                            + "\" height=\"" + (cell - 1) + "\"");
                    finishCell(html, pair, most, slowFlows);
                }
            }
        }
        html.markup("</svg></figure>\n");
    }

    private static void finishCell(Html html, FlowResult pair, long most, List<SlowFlow> slowFlows) {
        FlowId hosts = pair.id();
        boolean slow = slowFlows.stream()
                .anyMatch(flow -> Objects.equals(flow.id().from(), hosts.from())
                        && Objects.equals(flow.id().to(), hosts.to()));
        long shade = 10 + 90 * pair.counts().bytes() / most;
        html.markup(" class=\"" + (slow ? "cell slow" : "cell") + "\" fill-opacity=\"" + shade + "%\">")
                .element(
                        "title",
                        hosts.from() + " to " + hosts.to() + ": " + TrafficStory.volume(pair) + " in "
                                + Words.count(pair.flows(), "flow"))
                .markup("</rect>");
    }

    private static int labelWidth(List<Address> hosts) {
        return 2 * GAP
                + PIXELS_PER_LETTER
                        * hosts.stream()
                                .mapToInt(host -> host.toString().length())
                                .max()
                                .orElse(0);
    }
}
