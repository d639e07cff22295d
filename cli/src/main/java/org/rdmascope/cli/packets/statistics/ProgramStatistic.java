package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.rdmascope.output.stats.ResponseTimes;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.wire.gen.Fields;

/** {@code -z rpc,programs}. */
final class ProgramStatistic extends Statistic {
    private final ResponseTimes times = ResponseTimes.rpcPrograms();

    ProgramStatistic() throws IOException {
        super("", AnalysisLevel.TRACKING, GrammarFields.NONE);
    }

    @Override
    void add(DissectedFrame packet) {
        times.add(packet);
    }

    @Override
    public void end(TextBuffer out) {
        out.append("\n" + "=".repeat(58) + "\nONC-RPC Program Statistics:\n");
        out.append("Program    Version  Calls    Min SRT    Max SRT    Avg SRT\n");
        times.rows().forEach((key, row) -> {
            long program = key >>> Integer.SIZE;
            String name = Objects.requireNonNullElse(Fields.RPC_PROGRAM.names().find(program), "Unknown");
            out.append(String.format(
                    Locale.ROOT,
                    "%-15s %2d %6d %s\n",
                    name + "(" + program + ")",
                    key & 0xffff_ffffL,
                    row.getCount(),
                    ResponseTimeStatistic.spread(row)));
        });
        out.append("=".repeat(67) + "\n");
    }
}
