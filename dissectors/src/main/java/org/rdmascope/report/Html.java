package org.rdmascope.report;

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

    public Html table(List<String> headings, List<List<String>> rows) {
        markup("<div class=\"scroll\"><table>\n<tr>");
        headings.forEach(heading -> element("th", heading));
        for (List<String> row : rows) {
            markup("</tr>\n<tr>");
            row.forEach(cell -> element("td", cell));
        }
        return markup("</tr>\n</table></div>\n");
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
