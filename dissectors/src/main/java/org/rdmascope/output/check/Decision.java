package org.rdmascope.output.check;

import java.util.List;

/**
 * How one expectation fared. Every text is one line, and safe on a terminal.
 *
 * @param evidence the first of the rows or frames that decided it
 */
public record Decision(String expectation, Result result, String reason, List<String> evidence) {
    /** From the best to the worst: a fault that is shown wins over doubt. */
    public enum Result {
        PASSED,
        UNDECIDED,
        FAILED
    }

    public static Result worst(List<Decision> decisions) {
        return decisions.stream().map(Decision::result).max(Result::compareTo).orElse(Result.UNDECIDED);
    }

    static long count(List<Decision> decisions, Result result) {
        return decisions.stream()
                .filter(decision -> decision.result() == result)
                .count();
    }
}
