package org.rdmascope.packet.filter;

import java.util.Arrays;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** How two values can stand to each other. */
enum Relation {
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    CONTAINS;

    boolean holds(Field.Kind kind, Values a, int i, Values b, int j) {
        return this == CONTAINS ? contains(a, i, b, j) : admits(compare(kind, a, i, b, j));
    }

    /** Whether a left side that compares like this with the right side stands in this relation to it. */
    boolean admits(int order) {
        return switch (this) {
            case EQUAL, CONTAINS -> order == 0;
            case UNEQUAL -> order != 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
        };
    }

    /** The relation with its sides swapped. */
    Relation mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
            default -> this;
        };
    }

    static int compare(Field.Kind kind, Values a, int i, Values b, int j) {
        if (kind.isBytes()) {
            return Arrays.compareUnsigned(
                    a.array(i),
                    a.offset(i),
                    a.offset(i) + a.length(i),
                    b.array(j),
                    b.offset(j),
                    b.offset(j) + b.length(j));
        }
        if (kind == Field.Kind.REAL) {
            // Adding zero makes -0.0 equal to 0.0.
            return Double.compare(
                    Double.longBitsToDouble(a.number(i)) + 0.0, Double.longBitsToDouble(b.number(j)) + 0.0);
        }
        return isSigned(kind) ? Long.compare(a.number(i), b.number(j)) : Long.compareUnsigned(a.number(i), b.number(j));
    }

    static boolean isSigned(Field.Kind kind) {
        return kind == Field.Kind.SIGNED || kind == Field.Kind.TIME || kind == Field.Kind.DURATION;
    }

    private static boolean contains(Values a, int i, Values b, int j) {
        byte[] whole = a.array(i);
        byte[] part = b.array(j);
        int from = b.offset(j);
        int length = b.length(j);
        for (int at = a.offset(i), last = at + a.length(i) - length; length > 0 && at <= last; at++) {
            if (whole[at] == part[from] && Arrays.equals(whole, at, at + length, part, from, from + length)) {
                return true;
            }
        }
        return false;
    }
}
