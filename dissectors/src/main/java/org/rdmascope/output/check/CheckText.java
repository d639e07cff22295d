package org.rdmascope.output.check;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.output.check.Decision.Result;
import org.rdmascope.text.Words;

/** The decisions, for a terminal or the log of a build. */
public final class CheckText {
    private static final String LINE = "%-11s%s\n";

    private CheckText() {}

    public static String of(String capture, List<Decision> decisions) {
        StringBuilder text = new StringBuilder();
        for (Decision decision : decisions) {
            text.append(LINE.formatted(decision.result(), decision.expectation()))
                    .append(LINE.formatted("", decision.reason()));
            decision.evidence().forEach(line -> text.append(LINE.formatted("", "  " + line)));
        }
        String counts = Stream.of(Result.PASSED, Result.FAILED, Result.UNDECIDED)
                .map(result -> Decision.count(decisions, result) + " " + Words.of(result))
                .collect(Collectors.joining(", "));
        return text + "\n" + Words.printable(capture) + ": " + counts + "\n";
    }
}
