package org.rdmascope.diagnosis.path;

import org.rdmascope.model.Sentence;
import org.rdmascope.model.rule.Rule;

/**
 * One way to account for a sender that never got through.
 *
 * @param words this capture's facts that speak for it
 * @param test what would confirm it or rule it out, where it is one of several
 */
record Explanation(Rule rule, Strength strength, Sentence words, String test) {
    /** Only the strongest that fit are left. */
    enum Strength {
        PROVEN,
        /** Something sets the failed packets apart from those that got through. */
        SPECIFIC,
        /** It says where the packets die, and not why. */
        GENERAL
    }
}
