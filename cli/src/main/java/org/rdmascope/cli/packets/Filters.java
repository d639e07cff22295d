package org.rdmascope.cli.packets;

import java.io.IOException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;

/** Compiles a filter from the command line, or explains with a pointer why not. */
public final class Filters {
    private static final int CONTEXT = 60;

    private Filters() {}

    /** The failure is an {@link IOException} because tshark counts a bad filter as bad input, not as wrong usage. */
    public static Filter compile(String text, GrammarFields own) throws IOException {
        try {
            return Filter.compile(text, own);
        } catch (FilterException e) {
            throw new IOException(explain(text, e), e);
        }
    }

    /** The message, and below it the text with a pointer to the place. */
    public static String explain(String text, FilterException error) {
        int from = Math.max(0, error.start() - CONTEXT);
        int to = Math.min(text.length(), error.start() + CONTEXT);
        String pointer = " ".repeat(error.start() - from) + "^"
                + "~".repeat(Math.max(0, Math.min(to, error.end()) - error.start() - 1));
        return oneLine(String.valueOf(error.getMessage())) + "\n    " + oneLine(text.substring(from, to)) + "\n    "
                + pointer;
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
