package org.rdmascope.packet.filter;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** A part of a filter that has values. */
interface Operand {
    Field.Kind kind();

    Values evaluate(DissectedFrame packet);

    /** The field whose width and names a constant beside it is read with. */
    default @Nullable Field field() {
        return null;
    }

    record OfField(FieldReader reader) implements Operand {
        @Override
        public Field.Kind kind() {
            return reader.field().kind();
        }

        @Override
        public Values evaluate(DissectedFrame packet) {
            return reader.read(packet);
        }

        @Override
        public Field field() {
            return reader.field();
        }
    }

    record Constant(Field.Kind kind, Values value) implements Operand {
        @Override
        public Values evaluate(DissectedFrame packet) {
            return value;
        }
    }

    /** A constant that is not read yet, because its type comes from what it is compared with. */
    record Untyped(Token token) implements Operand {
        @Override
        public Field.Kind kind() {
            return Field.Kind.LABEL;
        }

        @Override
        public Values evaluate(DissectedFrame packet) {
            throw new IllegalStateException("the parser gives every constant a type");
        }
    }
}
