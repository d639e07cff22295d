package org.rdmascope.output.report;

import java.io.IOException;
import java.util.List;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Sides;
import org.rdmascope.store.PacketStore;
import org.rdmascope.text.Words;

/** The page's findings, each with the packets around it. */
final class HtmlFindings {
    private static final int DIAGRAMS = 12;
    private static final int FRAMES_DRAWN = 4;

    private final Html html;
    private final Report report;
    private final PacketStore store;
    private int diagrams;

    HtmlFindings(Html html, Report report, PacketStore store) {
        this.html = html;
        this.report = report;
        this.store = store;
    }

    void write(List<Passage> passages) throws IOException {
        for (Passage passage : passages) {
            Finding finding = passage.finding();
            String severity = Words.of(finding.severity());
            html.markup("<section class=\"" + severity + "\">")
                    .element("h3", finding.rule().title())
                    .element("p class=\"tag\"", severity + ": " + passage.heading());
            if (passage.summary() != null) {
                html.element("p", passage.summary());
            }
            html.lines(passage.lines());
            diagram(finding);
            if (!passage.consequences().isEmpty()) {
                html.markup("<details>").element("summary", "What it led to, in full");
                write(passage.consequences());
                html.markup("</details>");
            }
            html.markup("</section>\n");
        }
    }

    private void diagram(Finding finding) throws IOException {
        Integer connection = finding.connection();
        if (connection == null || finding.frames().isEmpty() || diagrams == DIAGRAMS) {
            return;
        }
        html.markup(diagrams++ == 0 && finding.severity() != Severity.INFO ? "<details open>" : "<details>")
                .element("summary", "The packets around it");
        List<Long> frames = finding.frames()
                .subList(0, Math.min(FRAMES_DRAWN, finding.frames().size()));
        SvgSequence.draw(
                html, names(connection), new SequenceDiagram(store.reader(), store.count(), connection).around(frames));
        html.markup("</details>");
    }

    private Sides<String> names(int id) {
        ConnectionResult connection = report.connection(id);
        return connection == null
                ? new Sides<>("active side", "passive side")
                : new Sides<>(
                        connection.active().toString(), connection.passive().toString());
    }
}
