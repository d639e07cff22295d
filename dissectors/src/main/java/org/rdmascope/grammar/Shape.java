package org.rdmascope.grammar;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.wire.Field;

/** A type of a grammar at one place in its messages, with the field that each of its members gives there. */
record Shape(Class<?> type, List<Shape.Member> members) {
    /** What a value is, by its class. */
    enum Sort {
        NUMBER,
        REAL,
        FLAG,
        TEXT,
        RAW;

        static @Nullable Sort of(Class<?> type) {
            Class<?> boxed = MethodType.methodType(type).wrap().returnType();
            if (boxed == Float.class || boxed == Double.class) {
                return REAL;
            }
            if (Number.class.isAssignableFrom(boxed) || Enum.class.isAssignableFrom(boxed)) {
                return NUMBER;
            }
            return boxed == Boolean.class ? FLAG : boxed == String.class ? TEXT : boxed == byte[].class ? RAW : null;
        }
    }

    /**
     * An attribute or an instance. One with a switch has several types and sorts.
     *
     * @param key its name in the generated code's maps of positions
     * @param getter what works out an instance; null for an attribute
     * @param branch its line in the tree, if it can hold a type
     */
    record Member(
            String key,
            java.lang.reflect.Field holder,
            @Nullable Method getter,
            boolean isEnum,
            boolean startsWithBits,
            @Nullable Field branch,
            Map<Class<?>, Shape> types,
            Map<Sort, Field> sorts) {
        String name() {
            return branch != null
                    ? branch.name()
                    : sorts.values().iterator().next().name();
        }
    }
}
