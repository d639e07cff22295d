package org.rdmascope.browse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;

/** A finding as read back from its row. Texts are safe to show. */
public record FindingDetail(
        Rule rule,
        Severity severity,
        int connection,
        long count,
        String summary,
        List<Long> frames,
        List<Line> evidence) {
    /** Sorting by this column puts the worst first, and equal ones in the order of their frames. */
    public static final String RANK = "rank";

    public static final String TITLE = "title";

    static final List<Column<Finding>> COLUMNS = List.of(
            new Column<>(
                    TITLE,
                    "",
                    ColumnType.TEXT,
                    finding -> Cell.of(finding.rule().title())),
            new Column<>(RANK, "", ColumnType.TEXT, FindingDetail::rank));

    private static Cell rank(Finding finding) {
        long level = switch (finding.severity()) {
            case ERROR -> 0;
            case WARNING -> 1;
            case INFO -> 2;
        };
        return Cell.of(
                level << 48 | (finding.frames().isEmpty() ? 0 : finding.frames().get(0)));
    }

    public static FindingDetail of(Row row) {
        List<Line> evidence = new ArrayList<>();
        String cost = new Cost(row.number("time_lost_ns"), row.number("resent_packets"), row.number("resent_bytes"))
                .inWords();
        if (!cost.isEmpty()) {
            evidence.add(new Line("Cost", cost));
        }
        if (row.has("application_error")) {
            evidence.add(new Line("Seen as", row.text("application_error")));
        }
        return new FindingDetail(
                Rule.withId(row.text("id")).orElseThrow(),
                Severity.valueOf(row.text("severity").toUpperCase(Locale.ROOT)),
                (int) row.number("connection"),
                row.number("count"),
                row.text("summary"),
                row.items("frames").stream().map(Row::numberOf).toList(),
                evidence);
    }
}
