package org.rdmascope.diagnosis;

import org.jspecify.annotations.Nullable;

/** What became of an observation. A {@link Claim} explains it, and there are only these other ways. */
public sealed interface Settlement permits Claim, Settlement.CauseAndEffect, Settlement.Benign, Settlement.Undecided {
    /** It is explained by two findings. */
    record CauseAndEffect(Claim cause, Claim effect) implements Settlement {}

    /**
     * It is no fault. The reason is a constant, and names what was seen.
     *
     * @param unchecked for the verdict, if a fault would have looked the same
     */
    record Benign(String reason, @Nullable String unchecked) implements Settlement {
        public Benign(String reason) {
            this(reason, null);
        }
    }

    /**
     * The capture cannot decide it, which makes the verdict inconclusive.
     *
     * @param reason a constant that says what is lacking
     * @param note shown as a finding of the severity info
     */
    record Undecided(String reason, @Nullable Claim note) implements Settlement {}
}
