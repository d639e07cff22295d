package org.rdmascope.cli;

import java.util.stream.Stream;
import org.rdmascope.fields.DissectedFrame;
import org.rdmascope.fields.TextBuffer;
import org.rdmascope.fields.TimeFormat;

/** The time in the packet list, as {@code -t} chooses. */
final class TimeColumn {
    private static final int WIDTH = 13;

    private final TimeFormat format;

    TimeColumn(String name) {
        format = Stream.of(TimeFormat.values())
                .filter(each -> each.flag().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new UsageException("-t " + name + " is not supported; there are r, d, dd, e, a, ad, u and ud"));
    }

    void write(DissectedFrame packet, TextBuffer out) {
        int start = out.size();
        format.write(packet, out);
        out.alignRight(start, WIDTH);
    }
}
