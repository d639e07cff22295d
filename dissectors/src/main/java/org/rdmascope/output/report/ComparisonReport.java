package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.compare.Topic;

/** A comparison for a terminal. */
public final class ComparisonReport {
    /** A longer value gets lines of its own. */
    private static final int WIDEST_CELL = 34;

    private static final int LONGEST_RUN = 5;

    private ComparisonReport() {}

    /** With {@code all}, what is the same is shown too, and what differs is marked. */
    public static String of(String goodName, String badName, List<Difference> rows, boolean all, boolean colour) {
        TextPage page = new TextPage(colour);
        page.heading(headline(rows));
        page.line(new Line("good", goodName));
        page.line(new Line("bad", badName));
        StringJoiner same = new StringJoiner(", ");
        for (Topic topic : Topic.values()) {
            List<Difference> ofTopic =
                    rows.stream().filter(row -> row.topic() == topic).toList();
            List<Difference> shown =
                    ofTopic.stream().filter(row -> all || row.differs()).toList();
            if (!shown.isEmpty()) {
                page.blank();
                page.heading(topic.title());
                section(page, all || topic == Topic.FINDINGS ? shown : withoutRuns(page, shown), all);
            } else if (!ofTopic.isEmpty()) {
                same.add(topic.title().toLowerCase(Locale.ROOT));
            }
        }
        if (same.length() > 0) {
            page.blank();
            page.paragraph("No difference in: " + same + ".");
        }
        return page.toString();
    }

    static String headline(List<Difference> rows) {
        return rows.stream().filter(Difference::differs).count() + " of " + rows.size() + " things compared differ";
    }

    /** A failed login lacks dozens of things. They are named in one line, and the other rows are returned. */
    private static List<Difference> withoutRuns(TextPage page, List<Difference> rows) {
        List<Difference> rest = new ArrayList<>(rows);
        for (boolean inGood : new boolean[] {true, false}) {
            List<Difference> run = rows.stream()
                    .filter(row -> (inGood ? row.bad() : row.good()) == null)
                    .toList();
            if (run.size() > LONGEST_RUN) {
                page.line(new Line(
                        inGood ? "only in good" : "only in bad",
                        run.stream().map(Difference::name).collect(Collectors.joining("; "))));
                rest.removeAll(run);
            }
        }
        return rest;
    }

    private static void section(TextPage page, List<Difference> rows, boolean marking) {
        List<List<String>> cells = rows.stream()
                .map(row -> List.of(
                        (!marking ? "" : row.differs() ? "* " : "  ") + row.name(),
                        orDash(row.good()),
                        orDash(row.bad())))
                .toList();
        List<List<String>> narrow =
                cells.stream().filter(ComparisonReport::isNarrow).toList();
        if (!narrow.isEmpty()) {
            page.grid(new Grid(
                    List.of(Grid.Heading.words(""), Grid.Heading.words("good"), Grid.Heading.words("bad")), narrow));
        }
        for (List<String> row : cells) {
            if (!isNarrow(row)) {
                page.row(row.get(0));
                page.line(new Line("    good", row.get(1)));
                page.line(new Line("    bad", row.get(2)));
            }
        }
    }

    private static boolean isNarrow(List<String> row) {
        return row.get(1).length() <= WIDEST_CELL && row.get(2).length() <= WIDEST_CELL;
    }

    private static String orDash(@Nullable String value) {
        return value == null ? "-" : value;
    }
}
