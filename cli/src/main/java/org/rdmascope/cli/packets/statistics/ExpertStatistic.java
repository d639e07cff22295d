package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.rdmascope.output.stats.ExpertSummary;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** {@code -z expert}. A finding's id stands where tshark has the group. */
final class ExpertStatistic extends Statistic {
    private static final List<String> TITLES = List.of("Errors", "Warns", "Notes");

    private final ExpertSummary summary = new ExpertSummary();
    private final int levelsAfterError;

    ExpertStatistic(int levelsAfterError, String filter, GrammarFields own) throws IOException {
        super(filter, AnalysisLevel.HINDSIGHT, own);
        this.levelsAfterError = levelsAfterError;
    }

    @Override
    void add(DissectedFrame packet) {
        summary.add(packet);
    }

    @Override
    public void end(TextBuffer out) {
        ExpertSummary.Level[] levels = ExpertSummary.Level.values();
        for (int i = 0; i < levels.length && i <= levelsAfterError; i++) {
            List<ExpertSummary.Row> rows = summary.rows(levels[i]);
            if (!rows.isEmpty()) {
                long total = rows.stream().mapToLong(ExpertSummary.Row::frames).sum();
                out.append("\n" + TITLES.get(i) + " (" + total + ")\n=============\n");
                out.append(row("Frequency", "Group", "Protocol", "Summary"));
                rows.forEach(
                        row -> out.append(row(Long.toString(row.frames()), row.id(), row.protocol(), row.summary())));
            }
        }
    }

    private static String row(String frequency, String group, String protocol, String words) {
        return String.format(Locale.ROOT, "%12s %26s %12s  %s\n", frequency, group, protocol, words);
    }
}
