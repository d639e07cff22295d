package org.rdmascope.cli;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.rdmascope.fields.DissectedFrame;
import org.rdmascope.fields.TextBuffer;
import org.rdmascope.fields.ValueFormat;

/** The time in the packet list, as {@code -t} chooses. */
final class TimeColumn {
    private static final int WIDTH = 13;

    private enum Style {
        R,
        D,
        DD,
        E,
        A,
        AD,
        U,
        UD
    }

    private final Style style;

    TimeColumn(String name) {
        try {
            style = Style.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new UsageException("-t " + name + " is not supported; there are r, d, dd, e, a, ad, u and ud");
        }
    }

    void write(DissectedFrame packet, TextBuffer out) {
        int start = out.size();
        long time = packet.frame().time;
        switch (style) {
            case R -> out.seconds(packet.sinceFirst());
            case D -> out.seconds(packet.sincePrevious());
            case DD -> out.seconds(packet.sinceDisplayed());
            case E -> out.seconds(time);
            case A, AD ->
                ValueFormat.clock(
                        time,
                        ZoneId.systemDefault().getRules().getOffset(Instant.EPOCH.plusNanos(time)),
                        style == Style.AD,
                        out);
            case U, UD -> ValueFormat.clock(time, ZoneOffset.UTC, style == Style.UD, out);
        }
        out.alignRight(start, WIDTH);
    }
}
