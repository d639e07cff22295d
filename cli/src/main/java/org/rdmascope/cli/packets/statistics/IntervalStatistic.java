package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** {@code -z io,stat,SECONDS[,COLUMN...]}. An interval of 0 is the whole capture. */
final class IntervalStatistic extends Statistic {
    private static final int MAX_INTERVALS = 250_000;
    private static final int NANO_DIGITS = 9;

    /** A comma that is not inside a filter's set. */
    private static final Pattern BETWEEN_COLUMNS = Pattern.compile(",(?![^{]*})");

    private final long interval;
    private final List<IntervalColumn> columns;
    private long duration;
    private int intervals;
    private long framesLeftOut;

    private IntervalStatistic(long interval, List<IntervalColumn> columns) throws IOException {
        super(
                "",
                columns.stream().map(IntervalColumn::effort).reduce(AnalysisLevel.DECODING, AnalysisLevel::and),
                GrammarFields.NONE);
        this.interval = interval;
        this.columns = columns;
    }

    static IntervalStatistic parse(String arguments, GrammarFields own) throws IOException {
        String[] parts = arguments.split(",", 2);
        if (!parts[0].matches("\\d{1,9}(\\.\\d{0,9})?|\\.\\d{1,9}")) {
            throw new UsageException("-z io,stat needs an interval in seconds, as in io,stat,0.001");
        }
        List<IntervalColumn> columns = new ArrayList<>();
        for (String column : BETWEEN_COLUMNS.split(parts.length > 1 ? parts[1] : "", -1)) {
            columns.add(new IntervalColumn(column.strip(), own));
        }
        return new IntervalStatistic(
                new BigDecimal(parts[0]).movePointRight(NANO_DIGITS).longValue(), columns);
    }

    @Override
    void add(DissectedFrame packet) {
        long time = Math.max(0, packet.sinceFirst());
        long index = interval == 0 ? 0 : time / interval;
        duration = Math.max(duration, time);
        if (index >= MAX_INTERVALS) {
            framesLeftOut++;
            return;
        }
        intervals = Math.max(intervals, (int) index + 1);
        for (IntervalColumn column : columns) {
            column.add((int) index, packet);
        }
    }

    @Override
    public void end(TextBuffer out) {
        int[] widths = row(-1).stream().mapToInt(String::length).toArray();
        for (int i = 0; i < intervals; i++) {
            List<String> cells = row(i);
            Arrays.setAll(widths, cell -> Math.max(widths[cell], cells.get(cell).length()));
        }
        List<String> preamble = preamble();
        String headings = joined(row(-1), widths);
        int width = Math.max(
                headings.length(),
                preamble.stream().mapToInt(String::length).max().orElse(0));
        String rule = "|" + "-".repeat(width + 2) + "|\n";
        out.append("\n" + "=".repeat(width + 4) + "\n");
        preamble.forEach(line -> out.append(boxed(line, width)));
        out.append(rule + boxed(columnNumbers(widths), width) + boxed(headings, width) + rule);
        for (int i = 0; i < intervals; i++) {
            out.append(boxed(joined(row(i), widths), width));
        }
        out.append("=".repeat(width + 4) + "\n");
        if (framesLeftOut > 0) {
            out.append(framesLeftOut + " frames past the first " + MAX_INTERVALS + " intervals are not counted\n");
        }
    }

    private List<String> preamble() {
        List<String> lines = new ArrayList<>(List.of(
                "IO Statistics",
                "",
                "Duration: " + seconds(duration, decimals() == 0 ? 6 : decimals()) + " secs",
                "Interval: " + seconds(interval == 0 ? duration : interval, decimals()) + " secs",
                ""));
        for (int i = 0; i < columns.size(); i++) {
            lines.add(String.format(
                    Locale.ROOT,
                    "%s%2d: %s",
                    i == 0 ? "Col" : "   ",
                    i + 1,
                    columns.get(i).title()));
        }
        return lines;
    }

    /** An interval's cells, or the headings for -1. */
    private List<String> row(int index) {
        List<String> cells = new ArrayList<>();
        cells.add(index < 0 ? "Interval" : span(index));
        columns.forEach(column -> cells.addAll(index < 0 ? column.headings() : column.cells(index)));
        return cells;
    }

    private String span(int index) {
        long end = (index + 1) * interval;
        boolean endsEarly = interval == 0 || end > duration;
        return seconds(index * interval, decimals()) + " <> "
                + (endsEarly && decimals() == 0 ? "Dur" : seconds(endsEarly ? duration : end, decimals()));
    }

    private int decimals() {
        return interval == 0
                ? 6
                : Math.max(
                        0,
                        BigDecimal.valueOf(interval, NANO_DIGITS)
                                .stripTrailingZeros()
                                .scale());
    }

    private String columnNumbers(int[] widths) {
        StringBuilder line = new StringBuilder(" ".repeat(widths[0]));
        int cell = 1;
        for (int i = 0; i < columns.size(); i++) {
            int end = line.length();
            for (int left = columns.get(i).headings().size(); left > 0; left--) {
                end += widths[cell++] + " | ".length();
            }
            line.append(" |").append(i + 1);
            line.append(" ".repeat(Math.max(0, end - line.length())));
        }
        return line.toString();
    }

    private static String joined(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner(" | ");
        for (int i = 0; i < widths.length; i++) {
            line.add(" ".repeat(widths[i] - cells.get(i).length()) + cells.get(i));
        }
        return line.toString();
    }

    private static String boxed(String line, int width) {
        return "| " + line + " ".repeat(Math.max(0, width - line.length())) + " |\n";
    }

    static String seconds(long nanos, int decimals) {
        return BigDecimal.valueOf(nanos, NANO_DIGITS)
                .setScale(decimals, RoundingMode.HALF_UP)
                .toPlainString();
    }
}
