package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.packets.Filters;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.wire.Field;

/** One column of {@code -z io,stat}: {@code FILTER} or {@code FUNCTION(FIELD)FILTER}, with its value in each interval. */
final class IntervalColumn {
    private static final Pattern CALL =
            Pattern.compile("(FRAMES|BYTES|COUNT|SUM|MIN|MAX|AVG|LOAD)(?:\\(([^)]*)\\)(.*))?", Pattern.DOTALL);

    private final String text;

    /** Empty for frames and bytes. */
    private final String function;

    private final @Nullable FieldReader field;
    private final Filter filter;
    private long[] counts = new long[1];
    private long[] amounts = new long[1];

    IntervalColumn(String text, GrammarFields own) throws IOException {
        this.text = text;
        Matcher call = CALL.matcher(text);
        boolean isCall = call.matches();
        function = isCall ? call.group(1) : "";
        filter = Filters.compile(isCall ? Objects.requireNonNullElse(call.group(3), "") : text, own);
        field = List.of("", "FRAMES", "BYTES").contains(function)
                ? null
                : FieldReader.of(
                        operand(Objects.requireNonNullElse(call.group(2), "").strip(), own));
    }

    private Field operand(String name, GrammarFields own) {
        if (function.equals("LOAD")) {
            throw new UsageException("io,stat has no LOAD; there are FRAMES, BYTES, COUNT, SUM, MIN, MAX and AVG");
        }
        Field found = FieldNames.find(name, own);
        if (found == null) {
            throw new UsageException(FieldNames.unknown(name, own));
        }
        if (!function.equals("COUNT")
                && found.kind() != Field.Kind.UNSIGNED
                && found.kind() != Field.Kind.SIGNED
                && found.kind() != Field.Kind.DURATION) {
            throw new UsageException(function + " needs a whole number or a duration, and " + name + " is neither");
        }
        return found;
    }

    AnalysisLevel effort() {
        return AnalysisLevel.of(filter.fields())
                .and(AnalysisLevel.of(field == null ? List.of() : List.of(field.field())));
    }

    void add(int interval, DissectedFrame packet) {
        if (!filter.test(packet)) {
            return;
        }
        if (interval >= counts.length) {
            counts = Arrays.copyOf(counts, 2 * interval);
            amounts = Arrays.copyOf(amounts, 2 * interval);
        }
        if (field == null) {
            add(interval, packet.length());
            return;
        }
        Values values = field.read(packet);
        for (int i = 0; i < values.count(); i++) {
            add(interval, values.number(i));
        }
    }

    private void add(int interval, long value) {
        boolean first = counts[interval]++ == 0;
        long before = amounts[interval];
        int order = isDuration() || isSigned() ? Long.compare(value, before) : Long.compareUnsigned(value, before);
        amounts[interval] = switch (function) {
            case "MIN" -> first || order < 0 ? value : before;
            case "MAX" -> first || order > 0 ? value : before;
            default -> before + value;
        };
    }

    private boolean isSigned() {
        return field != null && field.field().kind() == Field.Kind.SIGNED;
    }

    private boolean isDuration() {
        return field != null && field.field().kind() == Field.Kind.DURATION;
    }

    String title() {
        return text.isEmpty() ? "Frames and bytes" : text;
    }

    List<String> headings() {
        return function.isEmpty() ? List.of("Frames", "Bytes") : List.of(function);
    }

    List<String> cells(int interval) {
        long count = interval < counts.length ? counts[interval] : 0;
        long amount = count == 0 ? 0 : amounts[interval];
        return switch (function) {
            case "" -> List.of(Long.toString(count), Long.toString(amount));
            case "FRAMES", "COUNT" -> List.of(Long.toString(count));
            case "AVG" -> List.of(shown(amount / Math.max(1, count)));
            default -> List.of(shown(amount));
        };
    }

    private String shown(long amount) {
        return isDuration()
                ? IntervalStatistic.seconds(amount, 6)
                : isSigned() ? Long.toString(amount) : Long.toUnsignedString(amount);
    }
}
