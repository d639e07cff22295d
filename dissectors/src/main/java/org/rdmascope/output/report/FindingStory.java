package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.CaptureRule;
import org.rdmascope.text.Words;

/** Puts findings into words, in the order in which they are read, and leaves out what has been said by then. */
final class FindingStory {
    private static final int CONSEQUENCES_LISTED = 4;
    private static final int CONSEQUENCES_IN_FULL = 10;
    private static final int HOSTS_NAMED = 4;

    /** A consequence whose first clause is longer goes by its title. */
    private static final int LONGEST_CLAUSE = 130;

    private static final int SHORTEST_REPEAT = 20;

    private final Report report;
    private final Said said;
    private final Opening.Depth depth;
    private final boolean details;

    FindingStory(Report report, Said said, Opening.Depth depth) {
        this.report = report;
        this.said = said;
        this.depth = depth;
        details = depth != Opening.Depth.BRIEF;
    }

    Passage passage(LikeFindings like) {
        Finding all = like.sum();
        String summary = words(like.first());
        String untold = said.has(summary) ? null : said.say(details ? summary : withoutRepeats(summary));
        List<Line> lines = new ArrayList<>();
        TimeSpan span = all.span();
        if (span != null && !all.frames().isEmpty()) {
            said.add(lines, "When", WallClock.when(span, report.capture().firstTime()));
        }
        // Below the leading finding, the summary has just named the hosts.
        if (!like.culprits().isEmpty() || report.verdict().leadsWith(like.first())) {
            lines.add(new Line("At fault", blame(like, all)));
        }
        said.add(lines, "Evidence", evidence(like, all));
        said.add(lines, "Seen as", Objects.requireNonNullElse(applicationError(like), ""));
        if (details || all.rule() == CaptureRule.NO_RDMA) {
            said.add(lines, "Meaning", all.rule().explanation());
        }
        // What to do about a consequence is to mend its cause.
        if (all.cause() == null) {
            said.add(lines, "Next", all.advice());
        }
        if (depth != Opening.Depth.DETAILS) {
            lines.addAll(list("Led to", LikeFindings.byId(like.consequences()), CONSEQUENCES_LISTED));
        }
        if (all.cause() == null && all.severity() != Severity.INFO && depth != Opening.Depth.DETAILS) {
            where(all, lines);
        }
        return new Passage(all, heading(like, all), untold, lines, details ? inFull(like) : List.of());
    }

    /** Without the number of connections, which its heading has, and without the folders of a file that it names. */
    static String words(Finding finding) {
        return ReportLines.withoutFolders(
                finding.rule().id(), finding.sentence().words());
    }

    /** Two faults at one moment often end in the same clauses, on where they waited and what else went on. */
    private String withoutRepeats(String summary) {
        String first = firstClause(summary);
        StringJoiner kept = new StringJoiner("; ").add(first);
        boolean shortened = false;
        for (String rest = summary.substring(first.length()); !rest.isEmpty(); ) {
            String clause = firstClause(rest.substring(1));
            rest = rest.substring(1 + clause.length());
            // Short ones match by chance, as within a quoted name.
            if (clause.length() > SHORTEST_REPEAT && said.has(clause)) {
                shortened = true;
            } else {
                kept.add(clause.strip());
            }
        }
        return shortened ? kept + "; otherwise as above" : summary;
    }

    private List<Passage> inFull(LikeFindings cause) {
        // A page's short lines must not take anything away from what it folds behind them.
        FindingStory story = depth == Opening.Depth.PAGE ? new FindingStory(report, new Said(), depth) : this;
        List<Passage> passages = new ArrayList<>();
        LikeFindings.byStory(cause.consequences()).stream()
                .limit(CONSEQUENCES_IN_FULL)
                .forEach(like -> passages.add(story.passage(like)));
        return passages;
    }

    private String heading(LikeFindings like, Finding all) {
        Finding.Cause cause = all.cause();
        boolean isLeading = report.verdict().leadsWith(like.first());
        return name(all)
                + (all.connection() == null ? "" : ", connection " + all.connection())
                + (all.connections() < 2
                        ? ""
                        : " and " + (report.hasAll() || like.members().size() == 1 ? "" : "at least ")
                                + (all.connections() - 1) + " more")
                + (all.confidence() == Finding.Confidence.LIKELY && !isLeading ? ", likely" : "")
                + (cause == null ? "" : ", caused by " + cause.rule().id());
    }

    static String name(Finding finding) {
        return finding.rule().id() + (finding.count() > 1 ? " x" + finding.count() : "");
    }

    private static String blame(LikeFindings like, Finding all) {
        if (!like.culprits().isEmpty()) {
            return (all.confidence() == Finding.Confidence.LIKELY ? "most likely " : "") + hosts(like.culprits());
        }
        return "the capture does not show who" + (all.hosts().isEmpty() ? "" : "; it concerns " + hosts(all.hosts()));
    }

    private static String hosts(List<Address> hosts) {
        int named = Math.min(HOSTS_NAMED, hosts.size() - 1);
        String first = hosts.stream().limit(named).map(Address::toString).collect(Collectors.joining(", "));
        return (named == 0 ? "" : first + " and ") + (hosts.size() > named + 1 ? "others" : hosts.get(named));
    }

    private String evidence(LikeFindings like, Finding all) {
        StringJoiner evidence = new StringJoiner("; ");
        // Wireshark numbers the frames of each file by itself.
        ReportLines.framesByFile(like.first()).forEach((file, frames) -> {
            if (!said.has(frames(frames))) {
                evidence.add(frames(frames) + " of " + file);
            }
        });
        if (!all.frames().isEmpty()
                && (evidence.length() == 0 || details || all.sentence().namesFrames())) {
            evidence.add(frames(all.frames()) + (all.places().isEmpty() ? "" : " of the files read as one"));
        }
        String cost = cost(all);
        if (!cost.isEmpty()) {
            evidence.add(cost);
        }
        return evidence.toString();
    }

    private static String frames(List<Long> frames) {
        return frames.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", frames.size() == 1 ? "frame " : "frames ", ""));
    }

    /** Without the figures that a summary has given. */
    private String cost(Finding finding) {
        Cost cost = finding.cost();
        String words = new Cost(
                        said.isNews(Words.duration(cost.nanos()) + " lost") ? cost.nanos() : 0,
                        cost.packets(),
                        said.isNews("(" + Words.size(cost.bytes()) + ")") ? cost.bytes() : 0)
                .inWords();
        return words.isEmpty() || finding.connections() < 2 ? words : words + ", summed over the connections";
    }

    /** A misused key, for one, reaches the program only as the refusal that it draws. */
    private static @Nullable String applicationError(LikeFindings like) {
        return like.members().stream()
                .flatMap(CauseTree::findings)
                .map(Finding::applicationError)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void where(Finding finding, List<Line> lines) {
        ConnectionResult connection = finding.connection() == null ? null : report.connection(finding.connection());
        if (connection != null) {
            said.add(lines, "Connection " + connection.id(), ConnectionStory.brief(connection));
        }
    }

    /** A short line for each of the first, and a count of the rest. */
    List<Line> list(String label, List<LikeFindings> folds, int most) {
        List<Line> lines = new ArrayList<>();
        for (LikeFindings like : folds.subList(0, Math.min(most, folds.size()))) {
            lines.add(new Line(lines.isEmpty() ? label : "", shortLine(like)));
        }
        if (folds.size() > most) {
            lines.add(new Line("", "and " + names(folds.stream().skip(most))));
        }
        return lines;
    }

    static String names(Stream<LikeFindings> folds) {
        return folds.map(like -> name(like.sum())).collect(Collectors.joining(", "));
    }

    private String shortLine(LikeFindings like) {
        Finding finding = like.sum();
        String clause = firstClause(words(finding));
        // The title stands in for a clause that would tell the cause's story again, or that holds for only some.
        String what = finding.severity() != Severity.INFO
                        && like.isUniform()
                        && clause.length() <= LONGEST_CLAUSE
                        && said.isNews(clause)
                ? said.say(clause)
                : ReportLines.inSentence(finding.rule().title());
        StringJoiner facts = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (finding.connections() > 1) {
            facts.add("on " + Words.count(finding.connections(), "connection"));
        }
        String lost = Words.duration(finding.cost().nanos()) + " lost";
        if (finding.cost().nanos() > 0 && finding.connections() < 2 && said.isNews(lost)) {
            facts.add(said.say(lost));
        }
        if (!finding.frames().isEmpty() && finding.places().isEmpty() && !what.contains("frame ")) {
            facts.add("from frame " + finding.firstFrame());
        }
        return finding.severity() + "  " + name(finding) + ": " + what + facts;
    }

    /** Up to the first semicolon outside brackets. */
    static String firstClause(String sentence) {
        int depth = 0;
        for (int i = 0; i < sentence.length(); i++) {
            char c = sentence.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ';' && depth <= 0) {
                return sentence.substring(0, i);
            }
        }
        return sentence;
    }
}
