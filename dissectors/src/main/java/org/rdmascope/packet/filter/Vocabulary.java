package org.rdmascope.packet.filter;

import java.util.List;
import java.util.Objects;
import org.rdmascope.packet.fields.FieldNames;

/** Refuses what makes no sense beside a key with a fixed set of values, since such a filter would silently never match. */
final class Vocabulary {
    private static final int MOST_LISTED = 16;

    private Vocabulary() {}

    private static List<String> of(Operand subject) {
        return subject instanceof Operand.OfField key ? key.reader().vocabulary() : List.of();
    }

    static void requireWord(Operand subject, Token constant) throws FilterException {
        List<String> words = of(subject);
        String typed = constant.unicode();
        if (words.isEmpty() || words.contains(typed)) {
            return;
        }
        String nearest = FieldNames.nearest(typed, words);
        String help = nearest != null
                ? "; did you mean " + nearest + "?"
                : words.size() <= MOST_LISTED ? "; there are " + String.join(", ", words) : "";
        throw new FilterException(
                Objects.requireNonNull(subject.field()).name() + " is never \"" + typed + "\"" + help,
                constant.start(),
                constant.end());
    }

    /** By the alphabet, {@code severity >= warning} would miss every error. */
    static void refuseOrder(Operand subject, Token operator) throws FilterException {
        if (!of(subject).isEmpty()) {
            throw operator.error("the values of "
                    + Objects.requireNonNull(subject.field()).name() + " have no order; list them with in {...}");
        }
    }
}
