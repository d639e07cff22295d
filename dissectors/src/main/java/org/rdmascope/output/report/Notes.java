package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.model.rule.CommandRule;
import org.rdmascope.model.rule.DeliveryRule;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.model.rule.HostRule;
import org.rdmascope.model.rule.Rule;

/** Chooses how much a report says of each note: a passage, a line, or only a count. */
final class Notes {
    private static final int LINES = 2;
    private static final int IDS_COUNTED = 4;
    private static final int PASSAGES = 2;

    /** Most healthy captures have some of these, or the line on completeness has said it. */
    private static final Set<Rule> ROUTINE = Set.of(
            CaptureRule.CAPTURE_TRUNCATED,
            CaptureRule.CAPTURE_LOSS,
            CaptureRule.CAPTURE_TIME_BACKWARDS,
            CommandRule.COMMAND_FAILED,
            DeliveryRule.NEEDLESS_RETRANSMISSION,
            FabricRule.CONGESTION,
            HostRule.ADAPTER_COUNTERS);

    /** Those that can leave a verdict open, the most far-reaching first. Their advice says how to get a better capture. */
    private static final List<Rule> OBSTACLES = List.of(
            CaptureRule.CAPTURE_DAMAGED,
            CaptureRule.CAPTURE_SAMPLED,
            CaptureRule.CAPTURE_ONE_DIRECTION,
            CaptureRule.CAPTURE_LOSS,
            CaptureRule.ANALYSIS_LIMIT,
            CaptureRule.INTERNAL_ERROR,
            CaptureRule.MALFORMED_PACKET,
            DeliveryRule.UNEXPLAINED,
            DeliveryRule.BAD_CRC,
            DeliveryRule.SEQUENCE_GAP);

    private Notes() {}

    /** Those that follow from no fault, without the one in the verdict. */
    static List<CauseTree> of(Report report) {
        return LikeFindings.flat(report.causes().stream()
                .filter(tree -> tree.harm().severity() == Severity.INFO)
                .flatMap(CauseTree::findings)
                .filter(note -> !report.verdict().remarksOn(note)));
    }

    /** Where there is no fault to tell of and no clean verdict, these are the story. */
    static List<LikeFindings> behindTheVerdict(Report report, List<LikeFindings> notes) {
        Verdict verdict = report.verdict();
        if (verdict.kind() != Verdict.Kind.INCONCLUSIVE) {
            return List.of();
        }
        if (report.capture().connections() == 0) {
            return notes.stream().limit(PASSAGES).toList();
        }
        Stream<LikeFindings> named = notes.stream()
                .filter(like -> verdict.reasons()
                        .get(0)
                        .contains(" " + like.first().rule().id() + ","));
        // A few gaps do no harm, so they are the obstacle only if there is more gap than capture, or nothing else.
        boolean mostlyGaps =
                report.capture().defects().missedPackets() > report.capture().rdmaFrames();
        Stream<LikeFindings> obstacles = OBSTACLES.stream()
                .sorted(Comparator.comparing(rule -> rule == CaptureRule.CAPTURE_LOSS && !mostlyGaps))
                .flatMap(rule -> notes.stream().filter(like -> like.first().rule() == rule));
        return Stream.concat(named, obstacles).limit(1).toList();
    }

    static List<Line> lines(List<LikeFindings> notes, Said said) {
        List<Line> lines = new ArrayList<>();
        List<LikeFindings> counted = new ArrayList<>();
        for (LikeFindings like : notes) {
            if (lines.size() < LINES && !ROUTINE.contains(like.first().rule())) {
                lines.add(new Line(lines.isEmpty() ? "Notes" : "", line(like.sum(), said)));
            } else {
                counted.add(like);
            }
        }
        if (!counted.isEmpty()) {
            lines.add(new Line(
                    lines.isEmpty() ? "Notes" : "",
                    "INFO  " + FindingStory.names(counted.stream().limit(IDS_COUNTED))
                            + (counted.size() > IDS_COUNTED ? " and others" : "")
                            + (counted.stream()
                                            .allMatch(like -> ROUTINE.contains(
                                                    like.first().rule()))
                                    ? " (routine)"
                                    : "")));
        }
        return lines;
    }

    /** The most that fits on one line and is news. */
    private static String line(Finding note, Said said) {
        String start = "INFO  " + FindingStory.name(note) + ": ";
        String summary = FindingStory.words(note);
        String words = Stream.of(summary, FindingStory.firstClause(summary))
                .filter(text -> start.length() + text.length() <= TextPage.ROOM && said.isNews(text))
                .findFirst()
                .orElse(ReportLines.inSentence(note.rule().title()));
        String frame = note.frames().isEmpty() || !note.places().isEmpty() || words.contains("frame ")
                ? ""
                : " (from frame " + note.firstFrame() + ")";
        return start
                + said.say(words)
                + (start.length() + words.length() + frame.length() > TextPage.ROOM ? "" : frame);
    }
}
