package org.rdmascope.output.report;

import java.util.List;

/** A small table of a report. The cells may quote packets. */
public record Grid(List<Heading> headings, List<List<String>> rows) {
    public record Heading(String text, boolean numeric) {
        static Heading words(String text) {
            return new Heading(text, false);
        }

        static Heading number(String text) {
            return new Heading(text, true);
        }
    }
}
