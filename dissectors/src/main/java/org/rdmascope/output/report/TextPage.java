package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.rdmascope.model.Severity;
import org.rdmascope.text.Words;

/** Lays out headings and labelled lines for a terminal. Everything that passes through is made safe to print. */
public final class TextPage {
    private static final int WIDTH = 118;
    private static final int LABEL_WIDTH = 14;

    /** How much text fits beside a label. */
    static final int ROOM = WIDTH - 2 - LABEL_WIDTH;

    private final StringBuilder page = new StringBuilder();
    private final boolean colour;

    public TextPage(boolean colour) {
        this.colour = colour;
    }

    public void blank() {
        page.append('\n');
    }

    public void heading(String text) {
        styled("1", text);
        blank();
    }

    public void heading(Severity severity, String text) {
        styled(severity == Severity.ERROR ? "1;31" : severity == Severity.WARNING ? "1;33" : "1;36", severity.name());
        heading("  " + text);
    }

    private void styled(String style, String text) {
        String safe = Words.printable(text);
        page.append(colour ? "\033[" + style + "m" + safe + "\033[0m" : safe);
    }

    public void paragraph(String text) {
        wrap("  ", text);
    }

    public void line(Line line) {
        wrap(
                "  " + line.label()
                        + " ".repeat(Math.max(1, LABEL_WIDTH - line.label().length())),
                line.text());
    }

    /** As it is, for rows that are already aligned. */
    public void row(String text) {
        page.append("  ").append(Words.printable(text)).append('\n');
    }

    public void grid(Grid grid) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(grid.headings().stream().map(Grid.Heading::text).toList());
        grid.rows().forEach(row -> rows.add(row.stream().map(Words::printable).toList()));
        int[] widths = new int[grid.headings().size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
        }
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String pad = " ".repeat(widths[i] - row.get(i).length());
                line.add(grid.headings().get(i).numeric() ? pad + row.get(i) : row.get(i) + pad);
            }
            row(line.toString().stripTrailing());
        }
    }

    private void wrap(String first, String text) {
        String rest = Words.printable(text);
        int room = Math.max(40, WIDTH - first.length());
        String margin = Words.printable(first);
        while (rest.length() > room) {
            int space = rest.lastIndexOf(' ', room);
            int cut = space > 0 ? space : room;
            page.append(margin).append(rest, 0, cut).append('\n');
            rest = rest.substring(cut).stripLeading();
            margin = " ".repeat(first.length());
        }
        page.append(margin).append(rest).append('\n');
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
