package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.text.ShortPath;
import org.rdmascope.text.Words;

/** The sentences that open and close a report, whatever its format. */
public final class ReportLines {
    private ReportLines() {}

    public static String size(Report report) {
        CaptureResult capture = report.capture();
        StringJoiner transports = new StringJoiner(" and ", ", ", "").setEmptyValue("");
        report.transports().forEach(transport -> transports.add(transport.title()));
        String rdma = capture.rdmaFrames() == 0
                ? "none RDMA"
                : capture.rdmaFrames() == capture.frames() ? "all RDMA" : capture.rdmaFrames() + " RDMA";
        return Words.count(capture.frames(), "frame") + " (" + rdma
                + (report.hops().isEmpty() ? "" : " without the other taps' copies") + transports + "), "
                + Words.size(capture.bytes()) + " in " + Words.duration(capture.lastTime() - capture.firstTime());
    }

    /** How far the capture can be trusted. */
    public static String completeness(Report report) {
        return completeness(report, true);
    }

    /** Most files do not count drops, which only the {@code details} say. */
    static String completeness(Report report, boolean details) {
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
            defects.add("lacks the set-up of " + Words.count(capture.defects().withoutSetup(), "connection"));
        }
        String drops = capture.drops() != null
                ? "; " + Words.count(capture.drops(), "drop") + " counted while capturing"
                : details ? "; drops while capturing unknown" : "";
        String whole = capture.connections() == 0
                ? "no connections"
                : "no gaps seen"
                        + (capture.coverage().checks().containsKey(Area.SETUP) ? ", every set-up present" : "");
        return (defects.isEmpty() ? whole : String.join("; ", defects)) + drops;
    }

    public static String connections(Report report) {
        StringJoiner states = new StringJoiner(", ");
        report.states().forEach((state, count) -> states.add(count + " " + Words.of(state)));
        return states.toString();
    }

    /** The checks with the verdict's doubts, for a view that shows them together. */
    public static List<Line> coverage(Report report) {
        List<Line> lines = checks(report);
        report.verdict().unchecked().forEach(what -> lines.add(new Line("Not checked", what)));
        report.verdict().reasons().forEach(reason -> lines.add(new Line("In doubt", reason)));
        return lines;
    }

    /** What the rules had evidence for, and what they did not. */
    static List<Line> checks(Report report) {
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
        report.verdict()
                .benign()
                .forEach((reason, count) -> lines.add(new Line("No fault", reason + " (" + count + ")")));
        return lines;
    }

    /** Empty unless several files were read as one. */
    static Map<String, List<Long>> framesByFile(Finding finding) {
        List<String> files = finding.places().stream().map(FramePlace::file).toList();
        Map<String, List<Long>> byFile = new LinkedHashMap<>();
        finding.places()
                .forEach(place -> byFile.computeIfAbsent(ShortPath.of(place.file(), files), file -> new ArrayList<>())
                        .add(place.frameInFile()));
        return byFile;
    }

    /** A finding's evidence, for a view that shows its frames as links. */
    public static List<Line> details(Finding finding) {
        List<Line> lines = new ArrayList<>();
        List<String> files =
                finding.places().stream().map(FramePlace::file).distinct().toList();
        for (String file : files) {
            Sentence pairs = Sentence.of("{file}").text(ShortPath.of(file, files));
            String joint = ": frame ";
            for (FramePlace place : finding.places()) {
                if (place.file().equals(file)) {
                    pairs = pairs.and(joint + "{frame} is its {frame_in_file}")
                            .frame(place.frame())
                            .number(place.frameInFile());
                    joint = ", ";
                }
            }
            lines.add(new Line("In the file", pairs));
        }
        if (!finding.cost().inWords().isEmpty()) {
            lines.add(new Line("Cost", finding.cost().inWords()));
        }
        if (finding.applicationError() != null) {
            lines.add(new Line("Seen as", finding.applicationError()));
        }
        return lines;
    }

    /** {@code finding} begins with an id. Only two name a file; in any other, a path is what the packets hold. */
    static String withoutFolders(String finding, String words) {
        return finding.startsWith(CaptureRule.CAPTURE_DAMAGED.id())
                        || finding.startsWith(HostRule.HOST_SNAPSHOT_IGNORED.id())
                ? ShortPath.inMessage(words)
                : words;
    }

    /** A title inside a sentence. One that begins with an abbreviation keeps its capitals. */
    static String inSentence(String title) {
        boolean isAbbreviation = title.length() > 1 && Character.isUpperCase(title.charAt(1));
        return isAbbreviation ? title : Character.toLowerCase(title.charAt(0)) + title.substring(1);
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
