package org.rdmascope.output.report;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.text.Words;

/** A sequence diagram as an inline picture. */
final class SvgSequence {
    private static final int WIDTH = 960;
    private static final int LEFT = 170;
    private static final int RIGHT = 900;
    private static final int ROW = 25;
    private static final int HEAD = 26;
    private static final int LABEL_LENGTH = 100;

    /** What the picture shows in other ways, and which would crowd out the command at the end of a label. */
    private static final Pattern REPEATED = Pattern.compile(" QP=0x\\p{XDigit}+| \\[Retransmission]");

    private SvgSequence() {}

    static void draw(Html html, Sides<String> names, List<SequenceDiagram.Arrow> arrows) {
        long rows = arrows.size()
                + arrows.stream().filter(SequenceDiagram.Arrow::afterSkip).count();
        long height = HEAD + ROW * rows + 12;
        html.markup("<svg role=\"img\" viewBox=\"0 0 " + WIDTH + " " + height + "\">\n");
        html.element("text class=\"host\" text-anchor=\"middle\" x=\"" + LEFT + "\" y=\"16\"", names.active());
        html.element("text class=\"host\" text-anchor=\"end\" x=\"" + (RIGHT + 40) + "\" y=\"16\"", names.passive());
        html.markup("<path class=\"grid\" d=\"M" + LEFT + " " + HEAD + "V" + height + "M" + RIGHT + " " + HEAD + "V"
                + height + "\"/>\n");
        int y = HEAD;
        for (SequenceDiagram.Arrow arrow : arrows) {
            y += ROW;
            if (arrow.afterSkip()) {
                html.element(centred(y - 6), "(frames left out)");
                y += ROW;
            }
            arrow(html, arrow, y);
        }
        html.markup("</svg>\n");
    }

    private static void arrow(Html html, SequenceDiagram.Arrow arrow, int y) {
        if (arrow.hasFinding()) {
            html.markup("<rect class=\"evidence\" x=\"0\" y=\"" + (y - ROW + 6) + "\" width=\"" + WIDTH + "\" height=\""
                    + ROW + "\"/>");
        }
        String tip =
                arrow.from() == Side.ACTIVE ? "M" + RIGHT + " " + y + "l-9 -4v8z" : "M" + LEFT + " " + y + "l9 -4v8z";
        html.markup("<g class=\"" + Words.of(arrow.kind()) + "\"><path d=\"M" + LEFT + " " + y + "H" + RIGHT
                + "\"/><path class=\"tip\" d=\"" + tip + "\"/>");
        String label = (arrow.kind() == SequenceDiagram.Kind.RETRANSMISSION ? "again: " : "")
                + REPEATED.matcher(arrow.label()).replaceAll("");
        String packets = arrow.packets() > 1 ? " (" + arrow.packets() + " packets)" : "";
        html.element(
                        centred(y - 5),
                        (label.length() > LABEL_LENGTH ? label.substring(0, LABEL_LENGTH) + "..." : label) + packets)
                .markup("</g>");
        String seconds = BigDecimal.valueOf(arrow.sinceFirst() / 1000, 6).toPlainString();
        html.element(
                "text text-anchor=\"end\" x=\"" + (LEFT - 8) + "\" y=\"" + y + "\"",
                "#" + arrow.firstFrame() + "  " + seconds + " s");
    }

    private static String centred(int y) {
        return "text text-anchor=\"middle\" x=\"" + (LEFT + RIGHT) / 2 + "\" y=\"" + y + "\"";
    }
}
