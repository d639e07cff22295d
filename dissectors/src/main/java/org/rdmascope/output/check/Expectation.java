package org.rdmascope.output.check;

import java.util.List;
import java.util.function.Supplier;
import org.rdmascope.output.check.Decision.Result;
import org.rdmascope.packet.filter.Expression;
import org.rdmascope.packet.filter.Prospect;
import org.rdmascope.text.Words;

/** A filter that some row must meet, or that none may meet. */
public final class Expectation {
    public enum Demand {
        REQUIRE,
        FORBID
    }

    private final Demand demand;
    private final String name;
    private final String noun;
    private final boolean silenceIsEvidence;
    private final Prospect prospect;
    private final Evidence matches = new Evidence();
    private long offered;

    /** @param silenceIsEvidence whether the table tells of faults, so that a healthy capture is right to leave it empty */
    Expectation(Demand demand, String text, String noun, Expression filter, boolean silenceIsEvidence) {
        this.demand = demand;
        this.noun = noun;
        this.silenceIsEvidence = silenceIsEvidence;
        name = Words.of(demand) + " " + Words.printable(text);
        prospect = filter.prospect();
    }

    /** Right after the filter has tested a row. */
    void offer(boolean matched, Supplier<String> words) {
        offered++;
        if (matched) {
            matches.add(words);
        } else if (demand == Demand.FORBID) {
            prospect.observe();
        }
    }

    /** @param inDoubt whether the capture may lack what happened */
    Decision decide(boolean inDoubt) {
        String all = Words.count(offered, noun);
        if (matches.count() > 0) {
            return decision(
                    demand == Demand.REQUIRE ? Result.PASSED : Result.FAILED,
                    "met by " + matches.count() + " of " + all);
        }
        String unmet = offered == 0 ? "there are no " + noun + "s" : "met by 0 of " + all;
        if (demand == Demand.FORBID && !silenceIsEvidence) {
            List<String> lacks = prospect.lacks();
            if (offered == 0 || !lacks.isEmpty()) {
                return decision(
                        Result.UNDECIDED,
                        "nothing could have matched: "
                                + (offered == 0 ? unmet : "of " + all + ", " + String.join(", and ", lacks)));
            }
        }
        if (inDoubt) {
            return decision(Result.UNDECIDED, unmet + ", but the capture is inconclusive");
        }
        return decision(demand == Demand.REQUIRE ? Result.FAILED : Result.PASSED, unmet);
    }

    private Decision decision(Result result, String reason) {
        return new Decision(name, result, reason, matches.lines());
    }
}
