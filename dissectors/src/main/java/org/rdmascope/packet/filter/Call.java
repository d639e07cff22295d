package org.rdmascope.packet.filter;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.rdmascope.model.Address;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.ValueNames;

/** A function of one operand. */
final class Call implements Operand {
    enum Name {
        LEN,
        COUNT,
        UPPER,
        LOWER,
        /** A field as {@code -T fields} prints it. */
        STRING,
        /** The name of an enumerated value. */
        VALS
    }

    private final Name name;
    private final Operand argument;
    private final Values result = new Values();

    Call(Name name, Operand argument, Token place) throws FilterException {
        this.name = name;
        this.argument = argument;
        String needed = switch (name) {
            case COUNT -> null;
            case LEN -> argument.kind().isBytes() ? null : "bytes, text or a protocol";
            case UPPER, LOWER -> argument.kind() == Field.Kind.TEXT ? null : "text";
            case STRING -> argument.field() != null ? null : "a field";
            case VALS -> hasNames(argument) ? null : "a field whose values have names";
        };
        if (needed != null) {
            throw place.error(place.text() + "() takes " + needed);
        }
    }

    static boolean hasNames(Operand operand) {
        Field field = operand.field();
        return field != null && !ValueNames.NONE.equals(field.names());
    }

    @Override
    public Field.Kind kind() {
        return name == Name.LEN || name == Name.COUNT ? Field.Kind.UNSIGNED : Field.Kind.TEXT;
    }

    @Override
    public Values evaluate() {
        Values values = argument.evaluate();
        result.clear();
        if (name == Name.COUNT) {
            return values.count() == 0 ? result : result.add(values.count());
        }
        for (int i = 0; i < values.count(); i++) {
            int start = result.scratch().size();
            if (name == Name.LEN) {
                result.add(values.length(i));
            } else if (name == Name.VALS) {
                result.add(Objects.requireNonNull(argument.field()).names().of(values.number(i)));
            } else if (name == Name.STRING && argument.notation() == FieldSource.Notation.WHOLE) {
                result.add(Long.toString(values.number(i)));
            } else if (name == Name.STRING && argument.notation() == FieldSource.Notation.HOST) {
                ByteBuffer host = ByteBuffer.wrap(values.array(i), values.offset(i), values.length(i));
                result.add(new Address(host.getLong(), host.getLong()).toString());
            } else if (name == Name.STRING) {
                ValueFormat.literal(Objects.requireNonNull(argument.field()), values, i, result.scratch());
                result.addWritten(start);
            } else {
                changeCase(values, i);
                result.addWritten(start);
            }
        }
        return result;
    }

    private void changeCase(Values values, int index) {
        for (int at = 0; at < values.length(index); at++) {
            int letter = values.array(index)[values.offset(index) + at];
            result.scratch()
                    .append(
                            letter < 0
                                    ? letter
                                    : name == Name.UPPER
                                            ? Character.toUpperCase(letter)
                                            : Character.toLowerCase(letter));
        }
    }
}
