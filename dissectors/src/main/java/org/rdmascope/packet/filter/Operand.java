package org.rdmascope.packet.filter;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** A part of a filter that has values. */
interface Operand {
    Field.Kind kind();

    Values evaluate();

    /** The field whose width and names a constant beside it is read with. */
    default @Nullable Field field() {
        return null;
    }

    default FieldSource.Notation notation() {
        return FieldSource.Notation.USUAL;
    }

    record OfField(FieldSource.Reader reader) implements Operand {
        @Override
        public FieldSource.Notation notation() {
            return reader.notation();
        }

        @Override
        public Field.Kind kind() {
            return reader.field().kind();
        }

        @Override
        public Values evaluate() {
            return reader.read();
        }

        @Override
        public Field field() {
            return reader.field();
        }
    }

    record Constant(Field.Kind kind, Values value) implements Operand {
        @Override
        public Values evaluate() {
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
        public Values evaluate() {
            throw new IllegalStateException("the parser gives every constant a type");
        }
    }
}
