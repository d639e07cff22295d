package org.rdmascope.output.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Sides;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.Rule;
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
    private static final int DIAGRAMS = 12;
    private static final int STORIES = 12;

    private final Report report;
    private final PacketStore store;
    private final Html html = new Html();
    private final List<ConnectionResult> connections;

    private HtmlReport(Report report, PacketStore store) {
        this.report = report;
        this.store = store;
        connections = report.connections(Integer.MAX_VALUE);
    }

    /** The report and the store were filled by the same run of the engine. */
    public static String of(Report report, PacketStore store) throws IOException {
        return new HtmlReport(report, store).page();
    }

    private String page() throws IOException {
        html.markup("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        html.element("title", report.name() + " - rdmascope");
        try (InputStream style = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            html.markup("<style>\n" + new String(style.readAllBytes(), UTF_8) + "</style></head><body>\n");
        }
        html.element("h1", report.name());
        String worst = report.verdict().hasAlarmOf(Severity.WARNING)
                ? Words.of(report.findings().get(0).severity())
                : report.verdict().kind() == Verdict.Kind.INCONCLUSIVE ? "info" : "clean";
        html.element("p class=\"verdict " + worst + "\"", report.verdict().headline());
        html.lines(List.of(
                new Line("Capture", ReportLines.size(report)),
                new Line("Completeness", ReportLines.completeness(report))));
        boolean trafficFirst = TrafficStory.opensTheReport(report.traffic());
        if (trafficFirst) {
            HtmlTraffic.write(html, report.traffic(), report.capture());
        }
        findings();
        if (!trafficFirst && report.traffic().connections() > 1) {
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
        html.element("h2", "What was checked").lines(ReportLines.coverage(report));
        return html.markup("</body></html>\n").toString();
    }

    private void path() {
        Ladder ladder = report.ladder();
        if (report.hops().isEmpty() || ladder.rungs().isEmpty()) {
            return;
        }
        html.element("h2", "Between the taps");
        SvgLadder.draw(html, ladder);
        html.element(
                "p class=\"note\"",
                "A cross marks a packet that the next tap lacks. #N is a frame of that tap's own file.");
        report.hops().forEach(hop -> html.element("h3", PathStory.heading(hop)).lines(PathStory.lines(hop)));
    }

    private void findings() throws IOException {
        if (!report.findings().isEmpty()) {
            html.element("h2", "Findings");
        }
        int diagrams = 0;
        Set<Rule> explained = new HashSet<>();
        for (Finding finding :
                report.causes().stream().flatMap(CauseTree::findings).toList()) {
            String severity = Words.of(finding.severity());
            html.markup("<section class=\"" + severity + "\">")
                    .element("h3", finding.rule().title());
            html.element("p class=\"tag\"", severity + ": " + ReportLines.heading(finding))
                    .element("p", finding.summary());
            List<Line> lines = new ArrayList<>(ReportLines.evidence(finding));
            boolean isFirst = explained.add(finding.rule());
            if (isFirst) {
                lines.addAll(ReportLines.guidance(finding));
            }
            html.lines(lines);
            if (finding.connection() != null && !finding.frames().isEmpty() && diagrams++ < DIAGRAMS) {
                html.markup(finding.severity() == Severity.INFO || !isFirst ? "<details>" : "<details open>")
                        .element("summary", "The packets around it");
                var diagram = new SequenceDiagram(store.reader(), store.count(), finding.connection());
                SvgSequence.draw(
                        html,
                        names(finding.connection()),
                        diagram.around(finding.frames()
                                .subList(0, Math.min(4, finding.frames().size()))));
                html.markup("</details>");
            }
            html.markup("</section>\n");
        }
        long more = Stream.of(Severity.values()).mapToLong(report::count).sum()
                - report.findings().size();
        if (more > 0) {
            html.element("p", "'rdmascope findings' lists " + more + " more.");
        }
    }

    private Sides<String> names(int id) {
        return connections.stream()
                .filter(connection -> connection.id() == id)
                .map(connection -> new Sides<>(
                        connection.active().toString(), connection.passive().toString()))
                .findFirst()
                .orElse(new Sides<>("active side", "passive side"));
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
                SvgPlot.Unit.BYTES_PER_SECOND);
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
