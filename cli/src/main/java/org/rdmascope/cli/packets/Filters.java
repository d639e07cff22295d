package org.rdmascope.cli.packets;

import java.io.IOException;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;

/** Compiles a filter from the command line, or explains with a pointer why not. */
public final class Filters {
    private static final int CONTEXT = 60;

    private Filters() {}

    /** The failure is an {@link IOException} because tshark counts a bad filter as bad input, not as wrong usage. */
    public static Filter compile(String text) throws IOException {
        try {
            return Filter.compile(text);
        } catch (FilterException e) {
            int from = Math.max(0, e.start() - CONTEXT);
            int to = Math.min(text.length(), e.start() + CONTEXT);
            String pointer =
                    " ".repeat(e.start() - from) + "^" + "~".repeat(Math.max(0, Math.min(to, e.end()) - e.start() - 1));
            throw new IOException(
                    oneLine(String.valueOf(e.getMessage())) + "\n    " + oneLine(text.substring(from, to)) + "\n    "
                            + pointer,
                    e);
        }
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
