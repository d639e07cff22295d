package org.rdmascope.output.compare;

import java.util.List;

/** Two captures by their names, and everything that they were compared in. */
public record ComparedCaptures(String goodName, Profile good, String badName, Profile bad, List<Difference> rows) {
    public static ComparedCaptures of(String goodName, Profile good, String badName, Profile bad) {
        return new ComparedCaptures(goodName, good, badName, bad, Comparison.of(good, bad));
    }

    public Conclusion conclusion() {
        return Conclusion.of(this);
    }
}
