package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rdmascope.model.path.HopWords;
import org.rdmascope.model.path.Numbering;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.text.Words;

/** What happened between the taps, in words, whatever the report's format. */
public final class PathStory {
    private PathStory() {}

    public static String heading(PathHop hop) {
        return "From " + hop.from() + " to " + hop.to() + ": " + hop.shortName(hop.upstream()) + ", then "
                + hop.shortName(hop.downstream());
    }

    public static List<Line> lines(PathHop hop, Numbering numbering) {
        List<Line> lines = new ArrayList<>();
        PathHop.Missing missing = hop.missing();
        PathHop.Outside outside = hop.outside();
        PathHop.Changes changes = hop.changes();
        lines.add(new Line(
                "Packets",
                hop.packets()
                        + (hop.routers() == null || hop.routers() == 0
                                ? ""
                                : ", across " + Words.count(hop.routers(), "router"))
                        + (missing.lost().any() || missing.undecided() > 0 ? "" : "; none was lost between the taps")
                        + (hop.orderKnown()
                                ? ""
                                : "; the order of the taps is a guess, since they share one direction only")));
        if (missing.lost().any()) {
            lines.add(
                    new Line(
                            "Lost",
                            HopWords.lost(hop, numbering)
                                    .and("{inferred}")
                                    .text(
                                            missing.lostByInference() == 0
                                                    ? ""
                                                    : "; " + missing.lostByInference()
                                                            + " of them count as lost because the later tap missed nothing else")));
        }
        if (outside.before() > 0) {
            lines.add(new Line("Lost before", HopWords.lostBefore(hop).words()));
        }
        if (outside.after().any()) {
            lines.add(new Line("Lost after", HopWords.lostAfter(hop, numbering)));
        }
        if (changes.corrupted().any()) {
            lines.add(new Line("Corrupted", HopWords.corrupted(hop, numbering)));
        }
        if (changes.reordered().any()) {
            lines.add(new Line("Reordered", HopWords.reordered(hop, numbering)));
        }
        if (changes.dscp() != null) {
            lines.add(
                    new Line("Remarked", HopWords.remarked(hop, changes.dscp()).words()));
        }
        add(lines, "Marked", changes.ceMarked(), " got a congestion mark (CE)");
        add(
                lines,
                "Undecided",
                missing.undecided(),
                " that the later tap lacks: nothing shows whether the network or that capture lost them");
        add(
                lines,
                "Undecided",
                outside.unplaced(),
                " that no tap saw: lost in the sender, or missed by the first tap and then lost");
        add(
                lines,
                "Not captured",
                missing.missedByCapture(),
                " arrived, and " + hop.shortName(hop.downstream()) + " missed them");
        add(
                lines,
                "Not captured",
                missing.missedUpstream(),
                " passed, and " + hop.shortName(hop.upstream()) + " missed them");
        add(lines, "Not covered", missing.notCovered(), " passed while the later tap was not capturing");
        timing(hop.timing(), lines);
        return lines;
    }

    private static void add(List<Line> lines, String label, long packets, String words) {
        if (packets > 0) {
            lines.add(new Line(label, Words.count(packets, "packet") + words));
        }
    }

    private static void timing(PathHop.Timing timing, List<Line> lines) {
        PathHop.Delay delay = timing.delay();
        if (delay != null) {
            lines.add(new Line(
                    "Delay",
                    "median " + Words.duration(delay.median()) + ", 99% " + Words.duration(delay.p99())
                            + (delay.min() == null
                                    ? ", over that of the fastest packet"
                                    : ", least " + Words.duration(delay.min()))));
        }
        Long offset = timing.clockOffset();
        if (offset != null) {
            lines.add(new Line(
                    "Clocks",
                    "the later tap's is " + Words.duration(Math.abs(offset)) + (offset < 0 ? " behind" : " ahead")
                            + (timing.clockDriftPpm() == null
                                    ? ""
                                    : ", and drifts by " + timing.clockDriftPpm() + " ppm")
                            + (timing.clockSteps() == 0
                                    ? ""
                                    : "; one of them was set " + Words.count(timing.clockSteps(), "time"))));
        }
    }

    /** The hops with a fault come first. */
    public static void write(List<PathHop> hops, int most, Numbering numbering, TextPage page) {
        hops.stream()
                .sorted(Comparator.comparing(hop -> !hop.hasFault()))
                .limit(most)
                .forEach(hop -> {
                    page.blank();
                    page.heading(heading(hop));
                    lines(hop, numbering).forEach(page::line);
                });
        if (hops.size() > most) {
            page.blank();
            page.paragraph("'rdmascope path' tells of " + Words.count(hops.size() - most, "more hop") + ".");
        }
    }
}
