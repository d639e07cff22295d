package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.Finding;
import org.rdmascope.text.Words;

/** The sentences that open and close a report, whatever its format. */
public final class ReportLines {
    private ReportLines() {}

    public static String size(Report report) {
        CaptureResult capture = report.capture();
        StringJoiner transports = new StringJoiner(" and ", ", ", "").setEmptyValue("");
        report.transports().forEach(transport -> transports.add(transport.title()));
        return Words.count(capture.frames(), "frame") + " (" + capture.rdmaFrames()
                + (report.hops().isEmpty() ? " RDMA" : " RDMA without the other taps' copies") + transports + "), "
                + Words.size(capture.bytes()) + " in " + Words.duration(capture.lastTime() - capture.firstTime());
    }

    /** How far the capture can be trusted. */
    public static String completeness(Report report) {
        CaptureResult capture = report.capture();
        List<String> defects = new ArrayList<>();
        if (capture.defects().missedPackets() > 0) {
            defects.add("missed " + Words.count(capture.defects().missedPackets(), "acknowledged packet"));
        }
        if (capture.defects().missedBytes() > 0) {
            defects.add("missed " + Words.size(capture.defects().missedBytes()) + " of acknowledged TCP data");
        }
        if (capture.defects().cutPackets() > 0) {
            defects.add(Words.count(capture.defects().cutPackets(), "packet") + " cut short");
        }
        if (capture.defects().withGaps() > 0 && defects.isEmpty()) {
            defects.add("gaps in " + Words.count(capture.defects().withGaps(), "connection"));
        }
        if (capture.defects().oneWay() > 0) {
            defects.add("one direction only of " + Words.count(capture.defects().oneWay(), "connection"));
        }
        if (capture.defects().withoutSetup() > 0) {
            defects.add("no set-up of " + Words.count(capture.defects().withoutSetup(), "connection"));
        }
        String drops = capture.drops() != null
                ? Words.count(capture.drops(), "drop") + " counted while capturing"
                : "drops while capturing unknown";
        String whole = capture.connections() == 0 ? "no connections" : "no gaps seen, every set-up present";
        return (defects.isEmpty() ? whole : String.join("; ", defects)) + "; " + drops;
    }

    public static String connections(Report report) {
        StringJoiner states = new StringJoiner(", ");
        report.states().forEach((state, count) -> states.add(count + " " + Words.of(state)));
        return states.toString();
    }

    /** What the rules had evidence for, and what they did not. */
    public static List<Line> coverage(Report report) {
        List<Line> lines = new ArrayList<>();
        StringJoiner checked = new StringJoiner("; ");
        report.capture().coverage().checks().forEach((area, check) -> {
            if (check.checked() > 0) {
                checked.add(area.title()
                        + (check.unchecked().isEmpty() ? "" : " on " + Words.count(check.checked(), "connection")));
            }
            check.unchecked()
                    .forEach((reason, count) -> lines.add(new Line(
                            "Not checked", area.title() + " on " + Words.count(count, "connection") + ": " + reason)));
        });
        if (checked.length() > 0) {
            lines.add(0, new Line("Checked", checked.toString()));
        }
        report.verdict().reasons().forEach(reason -> lines.add(new Line("In doubt", reason)));
        report.verdict()
                .benign()
                .forEach((reason, count) -> lines.add(new Line("No fault", reason + " (" + count + ")")));
        return lines;
    }

    /** A finding's evidence and consequences, after its summary. */
    public static List<Line> evidence(Finding finding) {
        List<Line> lines = new ArrayList<>();
        StringJoiner frames = new StringJoiner(", ");
        finding.frames().forEach(frame -> frames.add(frame.toString()));
        if (frames.length() > 0) {
            lines.add(new Line("Frames", frames.toString()));
        }
        lines.addAll(details(finding));
        return lines;
    }

    /** The same without its frames. */
    public static List<Line> details(Finding finding) {
        List<Line> lines = new ArrayList<>();
        Map<String, StringJoiner> byFile = new LinkedHashMap<>();
        finding.places()
                .forEach(place -> byFile.computeIfAbsent(place.file(), file -> new StringJoiner(", ", file + ": ", ""))
                        .add(String.valueOf(place.frameInFile())));
        byFile.values().forEach(inFile -> lines.add(new Line("In the file", inFile.toString())));
        if (!finding.cost().inWords().isEmpty()) {
            lines.add(new Line("Cost", finding.cost().inWords()));
        }
        if (finding.applicationError() != null) {
            lines.add(new Line("Seen as", finding.applicationError()));
        }
        return lines;
    }

    public static List<Line> guidance(Finding finding) {
        return List.of(new Line("Meaning", finding.rule().explanation()), new Line("Next", finding.advice()));
    }

    public static String heading(Finding finding) {
        return finding.rule().id()
                + (finding.count() > 1 ? " x" + finding.count() : "")
                + (finding.connection() == null ? "" : ", connection " + finding.connection())
                + (finding.confidence() == Finding.Confidence.LIKELY ? ", likely" : "")
                + (finding.causedBy() == null
                        ? ""
                        : ", caused by " + finding.causedBy().id());
    }
}
