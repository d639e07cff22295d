package org.rdmascope.output.report;

import java.util.List;
import org.rdmascope.model.path.Trail;
import org.rdmascope.output.stats.Ladder;
import org.rdmascope.text.ShortPath;

/** A line for each tap, and a rung for each packet that ends where the taps last saw it. */
final class SvgLadder {
    private static final int WIDTH = 960;
    private static final int MARGIN = 150;
    private static final int ROW = 25;
    private static final int HEAD = 44;

    private SvgLadder() {}

    static void draw(Html html, Ladder ladder) {
        List<String> taps = ladder.taps();
        int height = HEAD
                + ROW
                        * (ladder.rungs().size()
                                + (int) ladder.rungs().stream()
                                        .filter(Ladder.Rung::afterGap)
                                        .count())
                + 12;
        int step = (WIDTH - 2 * MARGIN) / Math.max(1, taps.size() - 1);
        html.markup("<svg role=\"img\" viewBox=\"0 0 " + WIDTH + " " + height + "\">\n");
        html.element(
                "text class=\"host\" x=\"0\" y=\"16\"", ladder.first().from().toString());
        html.element(
                "text class=\"host\" text-anchor=\"end\" x=\"" + WIDTH + "\" y=\"16\"",
                ladder.first().to().toString());
        for (int i = 0; i < taps.size(); i++) {
            int x = MARGIN + i * step;
            html.element("text text-anchor=\"middle\" x=\"" + x + "\" y=\"34\"", ShortPath.of(taps.get(i), taps));
            html.markup("<path class=\"grid\" d=\"M" + x + " " + HEAD + "V" + height + "\"/>\n");
        }
        int y = HEAD;
        for (Ladder.Rung rung : ladder.rungs()) {
            Trail trail = rung.trail();
            if (rung.afterGap()) {
                y += ROW;
                html.element(
                        "text text-anchor=\"middle\" x=\"" + (MARGIN + step / 2) + "\" y=\"" + (y - 4) + "\"", "...");
            }
            y += ROW;
            html.markup("<g class=\"" + (rung.isLoss() ? "refusal" : "data") + "\">");
            for (Ladder.Span span : Ladder.spans(rung, taps)) {
                int from = MARGIN + (int) (span.from() * step);
                int to = MARGIN + (int) (span.to() * step);
                html.markup("<path d=\"M" + from + " " + y + "H" + to + "\"/>");
                html.markup(
                        span.ends()
                                ? "<path d=\"M" + (to - 5) + " " + (y - 5) + "l10 10m0 -10l-10 10\"/>"
                                : "<path class=\"tip\" d=\"M" + to + " " + y + (to > from ? "l-9" : "l9")
                                        + " -4v8z\"/>");
            }
            for (Trail.Stop stop : trail.stops()) {
                int place = taps.indexOf(stop.tap());
                html.element(
                        "text " + (place == 0 ? "text-anchor=\"end\" " : "") + "x=\""
                                + (MARGIN + place * step + (place == 0 ? -8 : 8)) + "\" y=\"" + (y - 3) + "\"",
                        Ladder.label(stop));
            }
            html.element(
                            "text text-anchor=\"middle\" x=\"" + (MARGIN + step / 2) + "\" y=\"" + (y - 7) + "\"",
                            rung.label())
                    .markup("</g>\n");
        }
        html.markup("</svg>\n");
    }
}
