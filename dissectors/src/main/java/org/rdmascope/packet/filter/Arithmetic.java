package org.rdmascope.packet.filter;

import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** One of {@code & + - * / %}, applied to every pair of values. Bytes take only {@code &}. */
final class Arithmetic implements Operand {
    /** Repeated fields multiply with each operator; results past this many are dropped. */
    private static final int MAX_RESULTS = 4096;

    private final Operand left;
    private final char operator;
    private final Operand right;
    private final Field.Kind kind;
    private final Values result = new Values();

    Arithmetic(Operand left, char operator, Operand right) {
        this.left = left;
        this.operator = operator;
        this.right = right;
        kind = switch (left.kind()) {
            case FLAG, FRAME -> Field.Kind.UNSIGNED;
            case TIME -> operator == '-' && right.kind() == Field.Kind.TIME ? Field.Kind.DURATION : Field.Kind.TIME;
            default -> left.kind();
        };
    }

    @Override
    public FieldSource.Notation notation() {
        return (left instanceof Operand.Constant ? right : left).notation();
    }

    boolean isMask() {
        return operator == '&';
    }

    @Override
    public Field.Kind kind() {
        return kind;
    }

    @Override
    public Values evaluate() {
        Values a = left.evaluate();
        Values b = right.evaluate();
        result.clear();
        for (int i = 0; i < a.count() && result.count() < MAX_RESULTS; i++) {
            for (int j = 0; j < b.count(); j++) {
                if (kind.isBytes()) {
                    mask(a, i, b, j);
                } else if (b.number(j) != 0 || (operator != '/' && operator != '%')) {
                    result.add(apply(a.number(i), b.number(j)));
                }
            }
        }
        return result;
    }

    private long apply(long a, long b) {
        return switch (operator) {
            case '&' -> a & b;
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            case '/' -> Relation.isSigned(kind) ? a / b : Long.divideUnsigned(a, b);
            default -> Relation.isSigned(kind) ? a % b : Long.remainderUnsigned(a, b);
        };
    }

    private void mask(Values a, int i, Values b, int j) {
        int start = result.scratch().size();
        for (int at = 0; at < Math.min(a.length(i), b.length(j)); at++) {
            result.scratch().append(a.array(i)[a.offset(i) + at] & b.array(j)[b.offset(j) + at]);
        }
        result.addWritten(start);
    }
}
