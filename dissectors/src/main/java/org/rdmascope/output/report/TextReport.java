package org.rdmascope.output.report;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.output.stats.IoStatistics;

/** The report in words: the verdict first, and a screen or two in all. */
public final class TextReport {
    private static final int FAULTS_SHOWN = 10;
    private static final int NOTES_SHOWN = 8;
    private static final int CONNECTIONS_SHOWN = 4;

    private static final int SESSIONS_SHOWN = 3;
    private static final int HOPS_SHOWN = 2;
    private static final int EVENTS_SHOWN = 16;
    private static final int GROUPS_SHOWN = 6;
    private static final int COMMAND_KINDS_SHOWN = 8;
    private static final int SLOWEST_SHOWN = 3;

    private TextReport() {}

    public static String of(Report report, boolean colour) {
        TextPage page = new TextPage(colour);
        page.heading(report.name());
        page.line(new Line("Capture", ReportLines.size(report)));
        page.line(new Line("Completeness", ReportLines.completeness(report)));
        page.line(new Line("Verdict", report.verdict().headline()));
        TrafficStory.write(report.traffic(), page);
        findings(report, page);
        PathStory.write(report.hops(), HOPS_SHOWN, page);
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
        List<Line> coverage = ReportLines.coverage(report);
        if (!coverage.isEmpty()) {
            page.blank();
            page.heading("What was checked");
            coverage.forEach(page::line);
        }
        return page.toString();
    }

    private static void findings(Report report, TextPage page) {
        Set<String> explained = new HashSet<>();
        int faults = 0;
        int notes = 0;
        for (Finding finding :
                report.causes().stream().flatMap(CauseTree::findings).toList()) {
            boolean isNote = finding.severity() == Severity.INFO && finding.rule() != CaptureRule.NO_RDMA;
            if (isNote ? notes == NOTES_SHOWN : faults == FAULTS_SHOWN) {
                continue;
            }
            if (!isNote || notes == 0) {
                page.blank();
            }
            notes += isNote ? 1 : 0;
            faults += isNote ? 0 : 1;
            page.heading(finding.severity(), ReportLines.heading(finding));
            if (isNote) {
                page.paragraph(finding.summary()
                        + (finding.frames().isEmpty()
                                ? ""
                                : " (from frame " + finding.frames().get(0) + ")"));
                continue;
            }
            page.paragraph(finding.summary());
            ReportLines.evidence(finding).forEach(page::line);
            // What to do about a consequence is to mend its cause.
            if (finding.causedBy() == null && explained.add(finding.advice())) {
                ReportLines.guidance(finding).forEach(page::line);
            }
        }
        long more = report.count(Severity.ERROR)
                + report.count(Severity.WARNING)
                + report.count(Severity.INFO)
                - faults
                - notes;
        if (more > 0) {
            page.blank();
            page.paragraph("'rdmascope findings' lists " + more + " more.");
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
            page.paragraph("Steps in [brackets] send no packet and are inferred; #N is a frame.");
        }
    }
}
