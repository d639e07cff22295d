package org.rdmascope.packet.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** A test of one occurrence against constants. */
interface ValueTest {
    boolean passes(Values values, int index);

    /** The values from the first of {@code ends} to the last: one value, a range or a network. */
    record Interval(Field.Kind kind, Values ends) {
        /** Negative for a value below, 0 for one within, and positive for one above. */
        int place(Values values, int index) {
            int order = Relation.compare(kind, values, index, ends, 0);
            return order <= 0 || ends.count() == 1
                    ? order
                    : Math.max(0, Relation.compare(kind, values, index, ends, ends.count() - 1));
        }
    }

    record Compared(Relation relation, Interval constant) implements ValueTest {
        @Override
        public boolean passes(Values values, int index) {
            return relation == Relation.CONTAINS
                    ? relation.holds(constant.kind(), values, index, constant.ends(), 0)
                    : relation.admits(constant.place(values, index));
        }
    }

    record Member(List<Interval> set) implements ValueTest {
        @Override
        public boolean passes(Values values, int index) {
            for (int i = 0; i < set.size(); i++) {
                if (set.get(i).place(values, index) == 0) {
                    return true;
                }
            }
            return false;
        }
    }

    /** In bytes that are not text, each byte is one character. */
    record Matches(Pattern pattern, boolean text) implements ValueTest {
        @Override
        public boolean passes(Values values, int index) {
            return pattern.matcher(new String(
                            values.array(index),
                            values.offset(index),
                            values.length(index),
                            text ? UTF_8 : StandardCharsets.ISO_8859_1))
                    .find();
        }
    }

    record NotZero(Field.Kind kind) implements ValueTest {
        @Override
        public boolean passes(Values values, int index) {
            if (!kind.isBytes()) {
                return values.number(index) != 0;
            }
            for (int i = 0; i < values.length(index); i++) {
                if (values.array(index)[values.offset(index) + i] != 0) {
                    return true;
                }
            }
            return false;
        }
    }
}
