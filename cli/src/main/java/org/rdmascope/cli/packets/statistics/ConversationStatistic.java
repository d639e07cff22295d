package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** {@code -z conv,TYPE}. */
final class ConversationStatistic extends Statistic {

    private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB", "EB");

    private final Conversations.Kind kind;
    private final Conversations conversations;

    ConversationStatistic(Conversations.Kind kind, String filter, GrammarFields own) throws IOException {
        super(filter, AnalysisLevel.DECODING, own);
        this.kind = kind;
        conversations = new Conversations(kind);
    }

    @Override
    void add(DissectedFrame packet) {
        conversations.add(packet);
    }

    @Override
    public void end(TextBuffer out) {
        int width = kind.hasPorts() ? 26 : 20;
        String margin = " ".repeat(2 * width + 7);
        out.append(heading(kind.title() + " Conversations"));
        out.append(margin + "|       <-      | |       ->      | |     Total     |    Relative    |   Duration   |\n");
        out.append(margin + "| Frames  Bytes | | Frames  Bytes | | Frames  Bytes |      Start     |              |\n");
        for (Conversations.Row row : conversations.rows()) {
            int start = out.size();
            start = out.append(row.first)
                    .alignLeft(start, width)
                    .append(" <-> ")
                    .size();
            out.append(row.second).alignLeft(start, width);
            out.append(String.format(
                    Locale.ROOT,
                    "  %6d %-9s  %6d %-9s  %6d %-9s  %14.9f   %12.4f\n",
                    row.backward.frames,
                    size(row.backward.bytes),
                    row.forward.frames,
                    size(row.forward.bytes),
                    row.frames(),
                    size(row.forward.bytes + row.backward.bytes),
                    row.start / 1e9,
                    (row.end - row.start) / 1e9));
        }
        if (conversations.framesLeftOut() > 0) {
            out.append(conversations.framesLeftOut() + " frames of conversations past the first "
                    + Conversations.MAX_CONVERSATIONS + " are not counted\n");
        }
        out.append(WIDE_RULE);
    }

    /** Up to four digits and a decimal unit. */
    private static String size(long bytes) {
        long amount = bytes;
        int unit = 0;
        for (; amount >= 10_000; unit++) {
            amount /= 1000;
        }
        return amount + " " + UNITS.get(unit);
    }
}
