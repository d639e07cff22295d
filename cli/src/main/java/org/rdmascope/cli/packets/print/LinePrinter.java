package org.rdmascope.cli.packets.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** One line for each packet. */
public final class LinePrinter implements PacketPrinter {
    private static final byte[] ARROW = " → ".getBytes(UTF_8);
    private static final int NUMBER_WIDTH = 5;
    private static final int ADDRESS_WIDTH = 12;

    private final Columns columns = new Columns();
    private final TimeColumn time;
    private final @Nullable Colouring colouring;
    private final boolean tabs;

    public LinePrinter(TimeColumn time, boolean colour, boolean tabs) {
        this.time = time;
        this.colouring = colour ? new Colouring() : null;
        this.tabs = tabs;
    }

    @Override
    public AnalysisLevel effort() {
        return AnalysisLevel.TRACKING;
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) {
        char gap = tabs ? '\t' : ' ';
        String colour = colouring == null ? null : colouring.of(packet);
        if (colour != null) {
            out.append(colour);
        }
        int start = out.size();
        out.decimal(packet.frame().number).alignRight(start, NUMBER_WIDTH).append(gap);
        time.write(packet, out);
        start = out.append(gap).size();
        columns.select(packet);
        columns.source(out);
        out.alignRight(start, ADDRESS_WIDTH);
        start = (tabs ? out.append("\t→\t") : out.append(ARROW)).size();
        columns.destination(out);
        out.alignLeft(start, ADDRESS_WIDTH).append(gap);
        out.append(columns.protocol()).append(gap).decimal(packet.length()).append(gap);
        columns.info(out);
        if (colour != null) {
            out.append(Colouring.RESET);
        }
        out.append('\n');
    }
}
