package org.rdmascope.output.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.owasp.encoder.Encode;
import org.rdmascope.text.Words;

/** Builds a page. Markup comes only from {@link #markup}; every other string is escaped. */
public final class Html {
    private final StringBuilder page = new StringBuilder();

    /** Begins a page that needs no other file and can run no script. */
    static Html page(String title) throws IOException {
        Html html = new Html().markup("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        html.element("title", title + " - rdmascope");
        try (InputStream style = Objects.requireNonNull(Html.class.getResourceAsStream("report.css"))) {
            html.markup("<style>\n" + new String(style.readAllBytes(), UTF_8) + "</style></head><body>\n");
        }
        return html.element("h1", title);
    }

    String end(String version) {
        return element("footer", "Written by " + version)
                .markup("</body></html>\n")
                .toString();
    }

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
