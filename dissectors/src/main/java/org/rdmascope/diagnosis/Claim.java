package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Tally;

/** One occurrence of a finding, as a rule states it. Occurrences with the same rule, connection and variant fold. */
public final class Claim {
    /** What must be true of the capture, as known when the connection ends, for the claim to stand. */
    public enum Needs {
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
    public Claim(Rule rule, Severity severity, Supplier<String> summary) {
        this.rule = rule;
        this.severity = severity;
        this.summary = summary;
    }

    public Claim on(Connection subject) {
        connection = subject;
        return this;
    }

    /** Folds with the same claim on other connections, as equal attempts do. */
    public Claim alsoOnOthers() {
        acrossConnections = true;
        return this;
    }

    public Claim variant(String name) {
        variant = name;
        return this;
    }

    public Claim frames(List<Long> evidence) {
        frames = evidence;
        return this;
    }

    /** Frame 0 stands for one that the capture lacks. */
    public Claim frames(long... evidence) {
        List<Long> known = new ArrayList<>();
        for (long frame : evidence) {
            if (frame > 0) {
                known.add(frame);
            }
        }
        return frames(known);
    }

    public Claim times(long occurrences) {
        count = occurrences;
        return this;
    }

    public Claim tally(Tally tally) {
        return times(tally.count()).frames(tally.first(), tally.last());
    }

    public Claim cost(Cost paid) {
        cost = paid;
        return this;
    }

    public Claim seenAs(@Nullable String error) {
        applicationError = error;
        return this;
    }

    public Claim needs(Needs condition) {
        needs = condition;
        return this;
    }
}
