package org.rdmascope.packet.filter;

import java.util.List;
import java.util.function.Predicate;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.wire.Field;

/** A compiled display filter. It reuses its buffers, so compile one for each thread. */
public final class Filter implements Predicate<DissectedFrame> {
    public static final int MAX_LENGTH = 65_536;
    public static final int MAX_DEPTH = 100;

    private final String text;
    private final Condition condition;
    private final List<Field> fields;

    private Filter(String text, Condition condition, List<Field> fields) {
        this.text = text;
        this.condition = condition;
        this.fields = fields;
    }

    /** A blank text matches every frame. */
    public static Filter compile(String text) throws FilterException {
        if (text.length() > MAX_LENGTH) {
            throw new FilterException(
                    "the filter is longer than " + MAX_LENGTH + " characters", MAX_LENGTH, text.length(), null);
        }
        if (text.isBlank()) {
            return new Filter(text, new Condition.All(List.of()), List.of());
        }
        Tokens tokens = new Tokens(text);
        OperandParser operands = new OperandParser(tokens);
        return new Filter(text, new Parser(tokens, operands).parse(), operands.fields());
    }

    /** The same filter, for another thread. */
    public Filter twin() {
        try {
            return compile(text);
        } catch (FilterException e) {
            throw new IllegalStateException("it compiled before", e);
        }
    }

    @Override
    public boolean test(DissectedFrame packet) {
        return condition.holds(packet);
    }

    /** The fields that it reads. */
    public List<Field> fields() {
        return fields;
    }
}
