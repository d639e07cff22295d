package org.rdmascope.diagnosis.contrast;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Sentence;

/**
 * What sets some failures apart.
 *
 * @param words a clause, with the counts
 * @param covers whether another failure is one of them
 * @param advice empty if the finding's own will do
 * @param singlesOut whether it names who asked, as against what was asked for
 * @param culprit the host that alone accounts for them, whose advice then takes the place of any other
 */
public record Description(
        Sentence words,
        Predicate<Trial> covers,
        String advice,
        boolean isBeyondChance,
        boolean singlesOut,
        @Nullable Address culprit) {
    /** {@code isGuess} says that the finding's own advice only lists suspects, which a description narrows down. */
    public String adviceWith(String own, boolean isGuess) {
        return isBeyondChance && (culprit != null || isGuess)
                ? advice
                : (isBeyondChance ? advice + " " + own : own + " " + advice).strip();
    }
}
