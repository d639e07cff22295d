package org.rdmascope.output.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.wire.Field;

/** One function of the packets that pass a filter, in each of a row of intervals. */
public final class IntervalSeries {
    public enum Function {
        FRAMES,
        BYTES,
        COUNT,
        SUM,
        MIN,
        MAX,
        AVG;

        public boolean needsField() {
            return this != FRAMES && this != BYTES;
        }
    }

    private final Function function;
    private final @Nullable FieldReader field;
    private final Filter filter;
    private long[] counts = new long[1];
    private long[] amounts = new long[1];

    /** @param fieldName one in which {@link #fault} finds none */
    public IntervalSeries(Function function, String fieldName, Filter filter, GrammarFields own) {
        this.function = function;
        this.filter = filter;
        field = function.needsField() ? FieldReader.of(Objects.requireNonNull(FieldNames.find(fieldName, own))) : null;
    }

    /** Why the function cannot take this field; null if it can. */
    public static @Nullable String fault(Function function, String fieldName, GrammarFields own) {
        if (!function.needsField()) {
            return null;
        }
        Field found = FieldNames.find(fieldName, own);
        if (found == null) {
            return fieldName.isEmpty() ? function + " needs a field" : FieldNames.unknown(fieldName, own);
        }
        return function == Function.COUNT
                        || found.kind() == Field.Kind.UNSIGNED
                        || found.kind() == Field.Kind.SIGNED
                        || found.kind() == Field.Kind.DURATION
                ? null
                : function + " needs a whole number or a duration, and " + fieldName + " is neither";
    }

    public AnalysisLevel effort() {
        return AnalysisLevel.of(filter.fields())
                .and(AnalysisLevel.of(field == null ? List.of() : List.of(field.field())));
    }

    public void add(int interval, DissectedFrame packet) {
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
        int order = isSigned() ? Long.compare(value, before) : Long.compareUnsigned(value, before);
        amounts[interval] = switch (function) {
            case MIN -> first || order < 0 ? value : before;
            case MAX -> first || order > 0 ? value : before;
            default -> before + value;
        };
    }

    public boolean isSigned() {
        return isDuration() || (field != null && field.field().kind() == Field.Kind.SIGNED);
    }

    /** Whether the values are nanoseconds. */
    public boolean isDuration() {
        return function != Function.COUNT && field != null && field.field().kind() == Field.Kind.DURATION;
    }

    /** Of packets, or of the field's occurrences. */
    public long count(int interval) {
        return interval < counts.length ? counts[interval] : 0;
    }

    /** 0 where there is nothing to count. */
    public long value(int interval) {
        long count = count(interval);
        return count == 0
                ? 0
                : switch (function) {
                    case FRAMES, COUNT -> count;
                    case AVG -> amounts[interval] / count;
                    default -> amounts[interval];
                };
    }

    /** The same with an average's fraction, and NaN where there is nothing to take the least, most or average of. */
    public double exactly(int interval) {
        if (count(interval) == 0) {
            return function == Function.MIN || function == Function.MAX || function == Function.AVG ? Double.NaN : 0;
        }
        long whole = function == Function.AVG ? amounts[interval] : value(interval);
        double amount = whole < 0 && !isSigned() ? 0x1p64 + (double) whole : (double) whole;
        return function == Function.AVG ? amount / (double) count(interval) : amount;
    }
}
