package org.rdmascope.output.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.path.Numbering;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.output.stats.Ladder;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ConnectionTable;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.store.PacketStore;
import org.rdmascope.text.Words;

/** One self-contained page for a bug report. It has no script, and holds no payloads and no login secrets. */
public final class HtmlReport {

    private static final int STORIES = 12;

    private final Report report;
    private final PacketStore store;
    private final Html html;
    private final List<ConnectionResult> connections;

    private HtmlReport(Report report, PacketStore store) throws IOException {
        html = Html.page(report.name());
        this.report = report;
        this.store = store;
        connections = report.connections(Integer.MAX_VALUE);
    }

    /** The report and the store were filled by the same run of the engine. */
    public static String of(Report report, PacketStore store, String version) throws IOException {
        return new HtmlReport(report, store).page().end(version);
    }

    private Html page() throws IOException {
        Opening opening = Opening.of(report, Opening.Depth.PAGE);
        String worst = report.verdict().hasAlarmOf(Severity.WARNING)
                ? Words.of(report.findings().get(0).severity())
                : report.verdict().kind() == Verdict.Kind.INCONCLUSIVE ? "info" : "clean";
        html.element("p class=\"verdict " + worst + "\"", report.verdict().headline());
        html.lines(opening.capture());
        HtmlFindings findings = new HtmlFindings(html, report, store);
        findings.write(opening.faults());
        html.lines(opening.rest());
        if (!opening.notes().isEmpty()) {
            html.element("h2", "Notes");
            findings.write(opening.notes());
        }
        if (report.traffic().connections() > 1) {
            HtmlTraffic.write(html, report.traffic(), report.capture());
        }
        path();
        if (!report.sessions().isEmpty()) {
            html.element("h2", "Sessions");
        }
        for (SessionResult session : report.sessions()) {
            html.element("h3", SessionStory.heading(session))
                    .lines(SessionStory.lines(session, report.capture().firstTime(), Integer.MAX_VALUE));
        }
        connections();
        io();
        plots();
        return html.element("h2", "What was checked").lines(ReportLines.checks(report));
    }

    private void path() {
        Ladder ladder = report.ladders().of(report.hops());
        if (report.hops().isEmpty() || ladder.rungs().isEmpty()) {
            return;
        }
        html.element("h2", "Between the taps");
        SvgLadder.draw(html, ladder);
        html.element(
                "p class=\"note\"",
                "A cross marks a packet that the next tap lacks. #N is a frame of the files read as one.");
        report.hops()
                .forEach(hop ->
                        html.element("h3", PathStory.heading(hop)).lines(PathStory.lines(hop, Numbering.CAPTURE)));
    }

    private void connections() {
        if (connections.isEmpty()) {
            return;
        }
        html.element("h2", "Connections");
        long all = report.capture().connections();
        html.element(
                "p",
                Words.count(all, "connection") + ": " + ReportLines.connections(report)
                        + (all > connections.size()
                                ? "; the " + connections.size() + " with faults or the most traffic are listed"
                                : "")
                        + ".");
        List<Column<ConnectionResult>> columns = ConnectionTable.TABLE.shownColumns();
        html.table(new Grid(
                columns.stream()
                        .map(column -> Grid.Heading.words(column.heading()))
                        .toList(),
                connections.stream()
                        .map(row -> RowWriter.cells(columns, row).stream()
                                .map(Cell::shown)
                                .toList())
                        .toList()));
        html.element(
                "p class=\"note\"",
                "A and P: the READs of the active and the passive side, as agreed (depth) and as used (peak). First and Last are frames.");
        report.dc().inWords().forEach(line -> html.element("p", "DC: " + line));
        for (ConnectionResult connection : report.connections(STORIES)) {
            html.element("h3", "Connection " + connection.id() + ": " + ConnectionStory.heading(connection))
                    .lines(ConnectionStory.lines(connection));
        }
    }

    private void io() {
        IoStatistics io = report.io();
        if (io.all().count() == 0) {
            return;
        }
        List<Line> lines = new ArrayList<>(IoStory.groups(report.groups(), Integer.MAX_VALUE));
        lines.addAll(IoStory.summary(io));
        html.element("h2", "I/O").lines(lines).table(IoStory.byCommand(io, Integer.MAX_VALUE));
        if (!io.slowest().isEmpty()) {
            html.table(IoStory.slowest(io, Integer.MAX_VALUE));
        }
    }

    private void plots() {
        if (report.throughput().points().length == 0) {
            return;
        }

        html.element("h2", "Over time");
        SvgPlot.draw(
                html,
                "Payload throughput, all connections",
                report.throughput(),
                report.capture(),
                -1,
                SvgPlot.Unit.BITS_PER_SECOND);
        SvgPlot.draw(
                html,
                "Commands completed per second, all connections",
                report.io().completions(),
                report.capture(),
                -1,
                SvgPlot.Unit.COUNT);
        SvgPlot.draw(
                html,
                "Commands outstanding, all connections",
                report.io().depth(),
                report.capture(),
                -1,
                SvgPlot.Unit.COUNT);
        for (Report.DepthPlot plot : report.depthPlots()) {
            String limit = plot.limit() < 0
                    ? "; the limit is unknown"
                    : "; the dashed line is the agreed depth of " + plot.limit();
            String title = "READs outstanding from " + plot.host() + " on connection " + plot.connection() + limit;
            SvgPlot.draw(html, title, plot.outstanding(), report.capture(), plot.limit(), SvgPlot.Unit.COUNT);
        }
    }
}
