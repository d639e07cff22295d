package org.rdmascope.output.check;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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

    enum Subject {
        ROWS,
        FRAMES,
        /** Rows that tell of faults, so that a healthy capture is right to have none. */
        JUDGEMENTS
    }

    private final Demand demand;
    private final String name;
    private final Subject subject;
    private final Expression filter;
    private final Prospect prospect;
    private final Evidence matches = new Evidence();
    private long offered;

    Expectation(Demand demand, String text, Subject subject, Expression filter) {
        this.demand = demand;
        this.subject = subject;
        this.filter = filter;
        name = Words.of(demand) + " " + Words.printable(text);
        prospect = filter.prospect();
    }

    /** Right after the filter has tested a row. */
    void offer(boolean matched, Supplier<String> words) {
        offered++;
        if (matched) {
            matches.add(words);
        } else {
            prospect.observe();
        }
    }

    /** @param inDoubt whether the verdict is inconclusive */
    Decision decide(boolean inDoubt, BlindSpots blind) {
        String noun = subject == Subject.FRAMES ? "frame" : "row";
        String all = Words.count(offered, noun);
        if (matches.count() > 0) {
            return decision(
                    demand == Demand.REQUIRE ? Result.PASSED : Result.FAILED,
                    "met by " + matches.count() + " of " + all);
        }
        String unmet = offered == 0 ? "there are no " + noun + "s" : "met by 0 of " + all;
        List<String> lacks = prospect.lacks();
        if (demand == Demand.FORBID && subject != Subject.JUDGEMENTS && (offered == 0 || !lacks.isEmpty())) {
            return decision(
                    Result.UNDECIDED,
                    "nothing could have matched: "
                            + (offered == 0 ? unmet : "of " + all + ", " + String.join(", and ", lacks)));
        }
        String doubt = inDoubt ? "the capture is inconclusive" : hiddenBy(blind);
        return doubt != null
                ? decision(Result.UNDECIDED, unmet + ", but " + doubt)
                : decision(demand == Demand.REQUIRE ? Result.FAILED : Result.PASSED, unmet);
    }

    /** Why a match may lie in what the capture lacks; null if there is no such reason. */
    private @Nullable String hiddenBy(BlindSpots blind) {
        if (subject == Subject.JUDGEMENTS) {
            return blind.unchecked(filter);
        }
        // A whole packet shows its own headers, however late the capture began.
        String spot = subject == Subject.FRAMES && demand == Demand.FORBID ? blind.cut() : blind.any();
        if (spot == null || offered == 0) {
            return spot;
        }
        List<String> unseen = prospect.unseen();
        return unseen.isEmpty() ? null : unseen.get(0) + ", and " + spot;
    }

    private Decision decision(Result result, String reason) {
        return new Decision(name, result, reason, matches.lines());
    }
}
