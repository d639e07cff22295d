package org.rdmascope.cli.packets.print;

import java.util.stream.Stream;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.TimeFormat;

/** The time in the packet list, as {@code -t} chooses. */
public final class TimeColumn {
    private static final int WIDTH = 13;

    private final TimeFormat format;

    public TimeColumn(String name) {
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
