package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One way to account for observations whose facts are an {@code F}. It states what it predicts and what rules it out, and
 * competes with the others of its list. One that is also a {@link org.rdmascope.model.rule.Rule} brings its own finding id.
 */
public interface Explanation<F> {
    /** Only the strongest that fit are left. */
    enum Strength {
        /** The wire states it. */
        PROVEN,
        /** Something sets this case apart from those that worked. */
        SPECIFIC,
        /** It says where the trouble is, and not why. */
        GENERAL
    }

    /** {@code test} would confirm it or rule it out, where it is one of several that fit. */
    record Fit(Strength strength, Settlement settlement, String test) {
        public static Fit proven(Settlement settlement) {
            return new Fit(Strength.PROVEN, settlement, "");
        }

        public static Fit specific(Settlement settlement) {
            return new Fit(Strength.SPECIFIC, settlement, "");
        }

        public static Fit general(Settlement settlement) {
            return new Fit(Strength.GENERAL, settlement, "");
        }
    }

    /** Null if the facts do not fit. */
    @Nullable
    Fit fit(F facts);

    /** In the order of the list. */
    static <F> List<Fit> strongest(List<? extends Explanation<F>> rivals, F facts) {
        List<Fit> best = new ArrayList<>(1);
        for (Explanation<F> rival : rivals) {
            Fit fit = rival.fit(facts);
            int order = fit == null ? 1 : best.isEmpty() ? 0 : fit.strength.compareTo(best.get(0).strength);
            if (order < 0) {
                best.clear();
            }
            if (fit != null && order <= 0) {
                best.add(fit);
            }
        }
        return best;
    }

    /** The first of the strongest. */
    static <F> Settlement best(List<? extends Explanation<F>> rivals, F facts, Supplier<Settlement> ifNoneFits) {
        List<Fit> best = strongest(rivals, facts);
        return best.isEmpty() ? ifNoneFits.get() : best.get(0).settlement;
    }
}
