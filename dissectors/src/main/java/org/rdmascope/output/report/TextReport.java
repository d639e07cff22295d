package org.rdmascope.output.report;

import java.util.List;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.path.Numbering;
import org.rdmascope.output.stats.IoStatistics;

/** The report for a terminal. */
public final class TextReport {

    private static final int CONNECTIONS_SHOWN = 4;

    private static final int SESSIONS_SHOWN = 3;
    private static final int HOPS_SHOWN = 2;
    private static final int EVENTS_SHOWN = 16;
    private static final int GROUPS_SHOWN = 6;
    private static final int COMMAND_KINDS_SHOWN = 8;
    private static final int SLOWEST_SHOWN = 3;

    private TextReport() {}

    /** What happened and what to do about it, on one screen. */
    public static String brief(Report report, boolean colour) {
        TextPage page = opening(report, Opening.Depth.BRIEF, colour);
        if (report.capture().connections() > 0) {
            page.line(new Line(
                    "More", "--details adds what each finding means, the connections, the I/O and what was checked"));
        }
        return page.toString();
    }

    public static String detailed(Report report, boolean colour) {
        TextPage page = opening(report, Opening.Depth.DETAILS, colour);
        TrafficStory.write(report.traffic(), page);
        PathStory.write(report.hops(), HOPS_SHOWN, Numbering.CAPTURE, page);
        report.sessions().stream().limit(SESSIONS_SHOWN).forEach(session -> {
            page.blank();
            page.heading(SessionStory.heading(session));
            SessionStory.lines(session, report.capture().firstTime(), EVENTS_SHOWN)
                    .forEach(page::line);
        });
        connections(report, page);
        io(report, page);
        List<String> dc = report.dc().inWords();
        if (!dc.isEmpty()) {
            page.blank();
            page.heading("DC (from a reconstructed layout)");
            dc.forEach(page::paragraph);
        }
        List<Line> coverage = ReportLines.checks(report);
        if (!coverage.isEmpty()) {
            page.blank();
            page.heading("What was checked");
            coverage.forEach(page::line);
        }
        return page.toString();
    }

    private static TextPage opening(Report report, Opening.Depth depth, boolean colour) {
        Opening opening = Opening.of(report, depth);
        TextPage page = new TextPage(colour);
        page.heading(report.name());
        opening.capture().forEach(page::line);
        page.line(new Line("Verdict", report.verdict().headline()));
        passages(opening.faults(), page);
        passages(opening.notes(), page);
        boolean hasPassages = !opening.faults().isEmpty() || !opening.notes().isEmpty();
        if (hasPassages
                && (!opening.rest().isEmpty()
                        || (depth == Opening.Depth.BRIEF && report.capture().connections() > 0))) {
            page.blank();
        }
        opening.rest().forEach(page::line);
        return page;
    }

    private static void passages(List<Passage> passages, TextPage page) {
        for (Passage passage : passages) {
            page.blank();
            page.heading(passage.finding().severity(), passage.heading());
            if (passage.summary() != null) {
                page.paragraph(passage.summary());
            }
            passage.lines().forEach(page::line);
            passages(passage.consequences(), page);
        }
    }

    private static void io(Report report, TextPage page) {
        IoStatistics io = report.io();
        if (io.all().count() == 0) {
            return;
        }
        page.blank();
        page.heading("I/O");
        IoStory.groups(report.groups(), GROUPS_SHOWN).forEach(page::line);
        IoStory.summary(io).forEach(page::line);
        if (io.peakDepth() > 1) {
            page.line(IoStory.depthOverTime(io));
        }
        page.blank();
        page.grid(IoStory.byCommand(io, COMMAND_KINDS_SHOWN));
        if (io.groups().size() > COMMAND_KINDS_SHOWN) {
            page.paragraph("and " + (io.groups().size() - COMMAND_KINDS_SHOWN)
                    + " more rows, which --html shows; 'rdmascope io' lists every command.");
        }
        if (!io.slowest().isEmpty()) {
            page.blank();
            page.grid(IoStory.slowest(io, SLOWEST_SHOWN));
        }
    }

    private static void connections(Report report, TextPage page) {
        List<ConnectionResult> shown = report.connections(CONNECTIONS_SHOWN);
        for (ConnectionResult connection : shown) {
            page.blank();
            page.heading("Connection " + connection.id() + ": " + ConnectionStory.heading(connection));
            ConnectionStory.lines(connection).forEach(page::line);
        }
        long all = report.capture().connections();
        if (all > shown.size()) {
            page.blank();
            page.paragraph("These are " + shown.size() + " of " + all + " connections ("
                    + ReportLines.connections(report) + "); 'rdmascope connections' lists all.");
        }
        if (shown.stream().anyMatch(connection -> !connection.totals().keys().isEmpty())) {
            page.blank();
            page.paragraph("In a key's life, #N is a frame. Steps in [brackets] send no packet, so they are inferred.");
        }
    }
}
