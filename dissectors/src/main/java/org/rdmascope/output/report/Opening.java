package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Verdict;

/**
 * What every report begins with, and all that the short one holds: what happened, when, who is at fault, how we know and
 * what to do next, each once.
 *
 * @param capture what was read, and how far it can be trusted
 * @param faults the first is the one in the verdict. With no fault, they are the notes that leave the verdict open
 * @param notes those that are told in full
 * @param rest the lines that follow the faults
 */
record Opening(List<Line> capture, List<Passage> faults, List<Passage> notes, List<Line> rest) {
    private static final int FAULTS_IN_BRIEF = 3;
    private static final int FAULTS_IN_DETAIL = 10;
    private static final int FAULTS_LISTED = 4;
    private static final int NOTES_IN_DETAIL = 12;

    enum Depth {
        /** A line for each consequence and note. */
        BRIEF,
        /** What each finding means, and the consequences and notes in full. */
        DETAILS,
        /** The brief lines, and behind them the details, which a page can fold away. */
        PAGE
    }

    static Opening of(Report report, Depth depth) {
        boolean details = depth != Depth.BRIEF;
        Verdict verdict = report.verdict();
        Said said = new Said();
        said.say(verdict.headline());
        FindingStory story = new FindingStory(report, said, depth);
        List<Passage> passages = new ArrayList<>();
        List<Line> rest = new ArrayList<>();

        List<LikeFindings> faults = LikeFindings.byStory(faults(report));
        int told = Math.min(faults.size(), details ? FAULTS_IN_DETAIL : FAULTS_IN_BRIEF);
        faults.subList(0, told).forEach(like -> passages.add(story.passage(like)));
        List<CauseTree> others = faults.stream()
                .skip(told)
                .flatMap(like -> like.members().stream())
                .toList();
        rest.addAll(story.list("Other faults", LikeFindings.byId(others), FAULTS_LISTED));

        List<CauseTree> untold = new ArrayList<>(Notes.of(report));
        for (LikeFindings like : Notes.behindTheVerdict(report, LikeFindings.byStory(untold))) {
            passages.add(story.passage(like));
            untold.removeAll(like.members());
        }
        Finding remark = verdict.remark();
        if (remark != null && details) {
            untold.add(0, new CauseTree(remark, List.of()));
        } else if (remark != null && verdict.finding() == null) {
            said.add(rest, "Next", remark.advice());
        }
        List<Passage> notes = new ArrayList<>();
        for (LikeFindings like : details ? LikeFindings.byStory(untold) : List.<LikeFindings>of()) {
            if (notes.size() < NOTES_IN_DETAIL) {
                notes.add(story.passage(like));
                untold.removeAll(like.members());
            }
        }

        verdict.reasons().forEach(reason -> said.add(rest, "In doubt", reason));
        if (!details) {
            rest.addAll(Synopsis.lines(report, said));
        }
        rest.addAll(Notes.lines(LikeFindings.byId(untold), said));
        verdict.unchecked().forEach(what -> said.add(rest, "Not checked", what));
        if (!details) {
            said.add(rest, "Not checked", Synopsis.unchecked(report));
        }
        if (!report.hasAll()) {
            rest.add(new Line(
                    "Left out", "the counts above are lower bounds; 'rdmascope findings' lists every finding"));
        }
        return new Opening(capture(report, details), passages, notes, rest);
    }

    private static List<CauseTree> faults(Report report) {
        return report.causes().stream()
                .filter(tree -> tree.harm().severity() != Severity.INFO)
                .sorted(Comparator.comparing(tree -> !report.verdict().leadsWith(tree.finding())))
                .toList();
    }

    private static List<Line> capture(Report report, boolean details) {
        List<Line> lines = new ArrayList<>();
        lines.add(new Line(
                "Capture",
                ReportLines.size(report)
                        + (report.capture().frames() == 0
                                ? ""
                                : " from "
                                        + WallClock.dateAndTime(report.capture().firstTime()))));
        if (details || report.capture().connections() > 0 || report.capture().drops() != null) {
            lines.add(new Line("Completeness", ReportLines.completeness(report, details)));
        }
        return lines;
    }
}
