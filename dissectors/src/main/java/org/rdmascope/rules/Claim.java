package org.rdmascope.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.event.Connection;
import org.rdmascope.event.Tally;

/** One occurrence of a finding, as a rule states it. Occurrences with the same rule, connection and variant fold. */
final class Claim {
    /** What must be true of the capture, as known when the connection ends, for the claim to stand. */
    enum Needs {
        NOTHING,
        NO_GAPS,
        WHOLE_CONNECTION
    }

    final Rule rule;
    final Severity severity;
    final Supplier<String> summary;

    @Nullable
    Connection connection;

    boolean acrossConnections;
    String variant = "";
    List<Long> frames = List.of();
    long count = 1;
    Cost cost = Cost.NONE;

    @Nullable
    String applicationError;

    Needs needs = Needs.NOTHING;

    /** The summary is built only for the first occurrence. */
    Claim(Rule rule, Severity severity, Supplier<String> summary) {
        this.rule = rule;
        this.severity = severity;
        this.summary = summary;
    }

    Claim on(Connection subject) {
        connection = subject;
        return this;
    }

    /** Folds with the same claim on other connections, as equal attempts do. */
    Claim alsoOnOthers() {
        acrossConnections = true;
        return this;
    }

    Claim variant(String name) {
        variant = name;
        return this;
    }

    Claim frames(List<Long> evidence) {
        frames = evidence;
        return this;
    }

    /** Frame 0 stands for one that the capture lacks. */
    Claim frames(long... evidence) {
        List<Long> known = new ArrayList<>();
        for (long frame : evidence) {
            if (frame > 0) {
                known.add(frame);
            }
        }
        return frames(known);
    }

    Claim times(long occurrences) {
        count = occurrences;
        return this;
    }

    Claim tally(Tally tally) {
        return times(tally.count()).frames(tally.first(), tally.last());
    }

    Claim cost(Cost paid) {
        cost = paid;
        return this;
    }

    Claim seenAs(@Nullable String error) {
        applicationError = error;
        return this;
    }

    Claim needs(Needs condition) {
        needs = condition;
        return this;
    }
}
