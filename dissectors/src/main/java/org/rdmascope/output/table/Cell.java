package org.rdmascope.output.table;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** One value of a table's row. */
public sealed interface Cell extends Serializable {
    /** What cannot be known. */
    @SuppressWarnings(
            "ClassInitializationDeadlock") // Nothing else refers to Null.INSTANCE, so it is never initialised first.
    Cell NULL = Null.INSTANCE;

    /** How people want a number shown. Machines always get the plain number. */
    enum Unit {
        PLAIN,
        NANOS,
        FRAME,
        QP,
        BITS_PER_SECOND
    }

    enum Null implements Cell {
        INSTANCE
    }

    record Count(long value, Unit unit) implements Cell {}

    /** May come from packets: whoever shows it keeps it text. */
    record Text(String value) implements Cell {}

    record Decimal(double value) implements Cell {}

    record Flag(boolean value) implements Cell {}

    record Items(List<Cell> values) implements Cell {}

    record Member(String key, Cell value) implements Serializable {}

    /** {@code words} stands for the whole group wherever only one line of text fits. */
    record Group(List<Member> members, String words) implements Cell {}

    static Cell of(long value) {
        return new Count(value, Unit.PLAIN);
    }

    static Cell of(@Nullable String value) {
        return value == null ? NULL : new Text(value);
    }

    /** Frame 0 stands for none. */
    static Cell frame(long frame) {
        return frame == 0 ? NULL : new Count(frame, Unit.FRAME);
    }

    /** On one line, with plain numbers; empty for null. */
    default String plain() {
        if (this instanceof Count count) {
            return Long.toString(count.value());
        }
        if (this instanceof Decimal decimal) {
            return BigDecimal.valueOf(decimal.value()).toPlainString();
        }
        if (this instanceof Text text) {
            return text.value();
        }
        if (this instanceof Flag flag) {
            return Boolean.toString(flag.value());
        }
        if (this instanceof Items items) {
            StringJoiner all =
                    new StringJoiner(!items.values().isEmpty() && items.values().get(0) instanceof Group ? "; " : " ");
            items.values().forEach(item -> all.add(item.plain()));
            return all.toString();
        }
        return this instanceof Group group ? group.words() : "";
    }

    /** For people: with units, a dash for null, and safe on a terminal. */
    default String shown() {
        if (this instanceof Count count && count.unit() == Unit.NANOS) {
            return Words.duration(count.value());
        }
        if (this instanceof Count count && count.unit() == Unit.BITS_PER_SECOND) {
            return Words.rate(count.value());
        }
        if (this instanceof Count count && count.unit() == Unit.QP) {
            return Hex.qp((int) count.value());
        }
        String text = plain();
        return text.isEmpty() ? "-" : Words.printable(text);
    }
}
