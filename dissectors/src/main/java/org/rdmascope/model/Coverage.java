package org.rdmascope.model;

import java.io.Serializable;
import java.util.Map;
import org.rdmascope.model.rule.Area;

/** For each area of rules, on how many connections it had what its rules need, and why not on the others. */
public record Coverage(Map<Area, Check> checks) implements Serializable {
    public static final Coverage NONE = new Coverage(Map.of());

    /** {@code unchecked} counts connections by the reason that they could not be checked. */
    public record Check(long checked, Map<String, Long> unchecked) implements Serializable {
        Check plus(Check other) {
            return new Check(checked + other.checked, Sums.of(unchecked, other.unchecked, Long::sum));
        }
    }

    public Coverage plus(Coverage other) {
        return new Coverage(Sums.of(checks, other.checks, Check::plus));
    }
}
