package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.Locale;
import org.rdmascope.output.stats.Conversations;
import org.rdmascope.output.stats.Endpoints;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** {@code -z endpoints,TYPE}. */
final class EndpointStatistic extends Statistic {
    private final Conversations.Kind kind;
    private final Endpoints endpoints;

    EndpointStatistic(Conversations.Kind kind, String filter, GrammarFields own) throws IOException {
        super(filter, AnalysisLevel.DECODING, own);
        this.kind = kind;
        endpoints = new Endpoints(kind);
    }

    @Override
    void add(DissectedFrame packet) {
        endpoints.add(packet);
    }

    @Override
    public void end(TextBuffer out) {
        out.append(heading(kind.title() + " Endpoints") + " ".repeat(23) + (kind.hasPorts() ? "|  Port  |" : ""));
        out.append("|  Packets  | |  Bytes  | | Tx Packets | | Tx Bytes | | Rx Packets | | Rx Bytes |\n");
        for (Endpoints.Row row : endpoints.rows()) {
            out.append(String.format(
                    Locale.ROOT,
                    "%-20s      %s%6d     %9d     %6d       %9d      %6d       %9d   \n",
                    row.address(),
                    kind.hasPorts() ? String.format(Locale.ROOT, "%5s     ", row.port()) : "",
                    row.frames(),
                    row.sent().bytes + row.received().bytes,
                    row.sent().frames,
                    row.sent().bytes,
                    row.received().frames,
                    row.received().bytes));
        }
        if (endpoints.framesLeftOut() > 0) {
            out.append(endpoints.framesLeftOut() + " frames of endpoints past the first " + Endpoints.MAX_ENDPOINTS
                    + " are not counted\n");
        }
        out.append(WIDE_RULE);
    }
}
