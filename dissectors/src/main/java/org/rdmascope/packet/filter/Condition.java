package org.rdmascope.packet.filter;

import java.util.List;
import org.rdmascope.packet.fields.Values;

/** A part of a filter that is true or false. These are classes because a lambda's first use slows start-up. */
interface Condition {
    boolean holds();

    final class All implements Condition {
        private final Condition[] parts;

        All(List<Condition> parts) {
            this.parts = parts.toArray(new Condition[0]);
        }

        List<Condition> parts() {
            return List.of(parts);
        }

        @Override
        public boolean holds() {
            for (Condition part : parts) {
                if (!part.holds()) {
                    return false;
                }
            }
            return true;
        }
    }

    record Any(List<Condition> parts) implements Condition {
        @Override
        public boolean holds() {
            for (int i = 0; i < parts.size(); i++) {
                if (parts.get(i).holds()) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Exclusive or. */
    record Odd(List<Condition> parts) implements Condition {
        @Override
        public boolean holds() {
            boolean odd = false;
            for (int i = 0; i < parts.size(); i++) {
                odd ^= parts.get(i).holds();
            }
            return odd;
        }
    }

    record Not(Condition inner) implements Condition {
        @Override
        public boolean holds() {
            return !inner.holds();
        }
    }

    record Exists(Operand operand) implements Condition {
        @Override
        public boolean holds() {
            return operand.evaluate().count() > 0;
        }
    }

    /** Any occurrence, or every one, passes a test. With no occurrence it is false either way. */
    record Occurrences(Operand operand, boolean every, ValueTest test) implements Condition {
        @Override
        public boolean holds() {
            Values values = operand.evaluate();
            for (int i = 0; i < values.count(); i++) {
                if (test.passes(values, i) != every) {
                    return !every;
                }
            }
            return every && values.count() > 0;
        }
    }

    /** Like {@link Occurrences}, for every pair of a left and a right value. */
    record Pairs(Operand left, Relation relation, boolean every, Operand right) implements Condition {
        @Override
        public boolean holds() {
            Values a = left.evaluate();
            Values b = right.evaluate();
            for (int i = 0; i < a.count(); i++) {
                for (int j = 0; j < b.count(); j++) {
                    if (relation.holds(left.kind(), a, i, b, j) != every) {
                        return !every;
                    }
                }
            }
            return every && a.count() > 0 && b.count() > 0;
        }
    }
}
