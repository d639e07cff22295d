package org.rdmascope.output.report;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.output.compare.ComparedCaptures;
import org.rdmascope.output.compare.Difference;
import org.rdmascope.output.compare.Profile;
import org.rdmascope.output.compare.Topic;
import org.rdmascope.text.ShortPath;

/** A comparison as one self-contained page. What is the same is folded away unless it is asked for. */
public final class HtmlComparison {
    /** {@code path} is as the user gave it. */
    public record Capture(String path, Profile profile) {}

    private HtmlComparison() {}

    public static String of(Capture good, Capture bad, boolean all, String version) throws IOException {
        List<String> paths = List.of(good.path(), bad.path());
        String goodName = ShortPath.of(good.path(), paths);
        String badName = ShortPath.of(bad.path(), paths);
        ComparedCaptures compared = ComparedCaptures.of(goodName, good.profile(), badName, bad.profile());
        List<Difference> rows = compared.rows();
        Html html = Html.page(goodName + " against " + badName);
        html.element("p class=\"verdict info\"", ComparisonReport.headline(rows))
                .element("p", compared.conclusion().words())
                .lines(List.of(about("Good", goodName, good.profile()), about("Bad", badName, bad.profile())));
        tables(html, "h2", rows.stream().filter(Difference::differs).toList());
        List<Difference> same = rows.stream().filter(row -> !row.differs()).toList();
        if (!same.isEmpty()) {
            html.element("h2", "No difference")
                    .markup(all ? "<details open>" : "<details>")
                    .element("summary", "What is the same, or too close to count");
            tables(html, "h3", same);
            html.markup("</details>\n");
        }
        return html.end(version);
    }

    private static Line about(String label, String name, Profile profile) {
        CaptureResult capture = profile.capture();
        return new Line(
                label,
                name + (capture.frames() == 0 ? "" : ", captured " + WallClock.dateAndTime(capture.firstTime())));
    }

    private static String cell(Difference row, @Nullable String value) {
        return value == null ? "-" : ReportLines.withoutFolders(row.name(), value);
    }

    private static void tables(Html html, String heading, List<Difference> rows) {
        for (Topic topic : Topic.values()) {
            List<List<String>> cells = rows.stream()
                    .filter(row -> row.topic() == topic)
                    .map(row -> List.of(cell(row, row.name()), cell(row, row.good()), cell(row, row.bad())))
                    .toList();
            if (!cells.isEmpty()) {
                html.element(heading, topic.title())
                        .markup("<div class=\"comparison\">")
                        .table(new Grid(
                                List.of(Grid.Heading.words(""), Grid.Heading.words("Good"), Grid.Heading.words("Bad")),
                                cells))
                        .markup("</div>\n");
            }
        }
    }
}
