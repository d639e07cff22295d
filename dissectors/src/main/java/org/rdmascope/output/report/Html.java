package org.rdmascope.output.report;

import java.util.List;
import org.owasp.encoder.Encode;
import org.rdmascope.text.Words;

/** Builds a page. Markup comes only from {@link #markup}; every other string is escaped. */
public final class Html {
    private final StringBuilder page = new StringBuilder();

    /** Never for text that comes from a capture. */
    public Html markup(String trusted) {
        page.append(trusted);
        return this;
    }

    public Html text(String text) {
        page.append(Encode.forHtml(Words.printable(text)));
        return this;
    }

    /** {@code opening} is a tag's name, with any attributes. */
    public Html element(String opening, String text) {
        int space = opening.indexOf(' ');
        return markup("<" + opening + ">")
                .text(text)
                .markup("</" + (space < 0 ? opening : opening.substring(0, space)) + ">\n");
    }

    public Html lines(List<Line> lines) {
        markup("<dl>\n");
        lines.forEach(line -> element("dt", line.label()).element("dd", line.text()));
        return markup("</dl>\n");
    }

    public Html table(Grid grid) {
        markup("<div class=\"scroll\"><table>\n<tr>");
        grid.headings().forEach(heading -> element("th" + style(heading), heading.text()));
        for (List<String> row : grid.rows()) {
            markup("</tr>\n<tr>");
            for (int i = 0; i < row.size(); i++) {
                element("td" + style(grid.headings().get(i)), row.get(i));
            }
        }
        return markup("</tr>\n</table></div>\n");
    }

    private static String style(Grid.Heading heading) {
        return heading.numeric() ? " class=\"number\"" : "";
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
