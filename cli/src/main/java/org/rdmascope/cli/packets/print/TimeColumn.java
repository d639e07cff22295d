package org.rdmascope.cli.packets.print;

import java.util.stream.Stream;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.TimeFormat;

/** The time in the packet list, as {@code -t} chooses. */
public final class TimeColumn {
    private static final int WIDTH = 13;
    private static final int DIGITS = 9;

    private final TimeFormat format;

    /** How many of the last characters to leave out. */
    private final int cut;

    /** As in {@code ad}, or {@code ad.6} for microseconds. */
    public TimeColumn(String style) {
        boolean hasDigits = style.matches("\\w*\\.\\d");
        int digits = hasDigits ? style.charAt(style.length() - 1) - '0' : DIGITS;
        cut = digits == 0 ? DIGITS + 1 : DIGITS - digits;
        String bare = hasDigits ? style.substring(0, style.length() - 2) : style;
        String name = hasDigits && bare.isEmpty() ? "r" : bare;
        format = Stream.of(TimeFormat.values())
                .filter(each -> each.flag().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new UsageException("-t " + name + " is not supported; there are r, d, dd, e, a, ad, u and ud"));
    }

    void write(DissectedFrame packet, TextBuffer out) {
        int start = out.size();
        format.write(packet, out);
        out.truncate(out.size() - cut).alignRight(start, WIDTH - cut);
    }
}
