package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.cli.packets.Filters;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.output.stats.IntervalSeries;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;

/** One column of {@code -z io,stat}: {@code FILTER} or {@code FUNCTION(FIELD)FILTER}, with its value in each interval. */
final class IntervalColumn {
    private static final Pattern CALL =
            Pattern.compile("(FRAMES|BYTES|COUNT|SUM|MIN|MAX|AVG|LOAD)(?:\\(([^)]*)\\)(.*))?", Pattern.DOTALL);

    private final String text;

    /** Empty for frames and bytes. */
    private final String function;

    private final IntervalSeries series;

    IntervalColumn(String text, GrammarFields own) throws IOException {
        this.text = text;
        Matcher call = CALL.matcher(text);
        boolean isCall = call.matches();
        function = isCall ? call.group(1) : "";
        Filter filter = Filters.compile(isCall ? Objects.requireNonNullElse(call.group(3), "") : text, own);
        if (function.equals("LOAD")) {
            throw new UsageException("io,stat has no LOAD; there are FRAMES, BYTES, COUNT, SUM, MIN, MAX and AVG");
        }
        IntervalSeries.Function computed =
                isCall ? IntervalSeries.Function.valueOf(function) : IntervalSeries.Function.BYTES;
        String field = isCall ? Objects.requireNonNullElse(call.group(2), "").strip() : "";
        String fault = IntervalSeries.fault(computed, field, own);
        if (fault != null) {
            throw new UsageException(fault);
        }
        series = new IntervalSeries(computed, field, filter, own);
    }

    AnalysisLevel effort() {
        return series.effort();
    }

    void add(int interval, DissectedFrame packet) {
        series.add(interval, packet);
    }

    String title() {
        return text.isEmpty() ? "Frames and bytes" : text;
    }

    List<String> headings() {
        return function.isEmpty() ? List.of("Frames", "Bytes") : List.of(function);
    }

    List<String> cells(int interval) {
        long value = series.value(interval);
        String shown = series.isDuration()
                ? IntervalStatistic.seconds(value, 6)
                : series.isSigned() ? Long.toString(value) : Long.toUnsignedString(value);
        return function.isEmpty() ? List.of(Long.toString(series.count(interval)), shown) : List.of(shown);
    }
}
