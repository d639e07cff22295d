package org.rdmascope.packet.filter;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.rdmascope.wire.Field;

/** A compiled filter over any source of fields. */
public final class Expression {
    private final Condition condition;
    private final IdentityHashMap<Condition, List<FieldSource.Reader>> tests;
    private final List<Field> fields;
    private final Set<String> sought;

    private Expression(
            Condition condition,
            IdentityHashMap<Condition, List<FieldSource.Reader>> tests,
            List<Field> fields,
            Set<String> sought) {
        this.sought = sought;
        this.condition = condition;
        this.tests = tests;
        this.fields = fields;
    }

    /** A blank text always holds. */
    public static Expression compile(String text, FieldSource source) throws FilterException {
        if (text.length() > Filter.MAX_LENGTH) {
            throw new FilterException(
                    "the filter is longer than " + Filter.MAX_LENGTH + " characters", Filter.MAX_LENGTH, text.length());
        }
        if (text.isBlank()) {
            return new Expression(new Condition.All(List.of()), new IdentityHashMap<>(), List.of(), Set.of());
        }
        Tokens tokens = new Tokens(text);
        OperandParser operands = new OperandParser(tokens, source);
        Parser parser = new Parser(tokens, operands);
        Condition condition = parser.parse();
        List<Field> fields = new ArrayList<>();
        for (FieldSource.Reader reader : operands.readers()) {
            fields.add(reader.field());
        }
        return new Expression(condition, parser.tests(), List.copyOf(fields), parser.sought());
    }

    /** For the packet or row that the source points at. */
    public boolean holds() {
        return condition.holds();
    }

    /** The fields that it reads. */
    public List<Field> fields() {
        return fields;
    }

    /** Whether it looks for this word, with {@code ==} or {@code in}. */
    public boolean seeks(String word) {
        return sought.contains(word);
    }

    /** A new one, which has observed nothing. */
    public Prospect prospect() {
        return new Prospect(condition, tests);
    }
}
