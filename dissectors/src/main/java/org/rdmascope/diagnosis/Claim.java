package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.transport.event.Connection;

/** One occurrence of a finding, as a rule states it. Occurrences with the same rule, connection and variant fold. */
public final class Claim {

    final Rule rule;
    final Severity severity;
    private final Sentence sentence;

    @Nullable
    Connection connection;

    boolean acrossConnections;
    String variant = "";
    List<Long> frames = List.of();
    Set<Need> needs = Set.of();

    /** The hosts that it is about. */
    final Set<HostPair> hosts = new LinkedHashSet<>(2);

    /** When it happened; all of the capture unless it is on a connection, or says. */
    long from = Long.MIN_VALUE;

    long to = Long.MAX_VALUE;
    boolean mayHaveCause = true;

    private long count = 1;
    private @Nullable Integer closedConnection;
    private Cost cost = Cost.NONE;
    private @Nullable String applicationError;
    private @Nullable String advice;
    private @Nullable Rule causedBy;
    private Finding.Confidence confidence = Finding.Confidence.PROVEN;

    public Claim(Rule rule, Severity severity, Sentence sentence) {
        this.rule = rule;
        this.severity = severity;
        this.sentence = sentence;
    }

    public Claim on(Connection subject) {
        connection = subject;
        if (from == Long.MIN_VALUE) {
            during(subject.start.time(), subject.lastTime);
        }
        return between(subject.active.address, subject.passive.address);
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

    public Claim tally(FrameCount tally) {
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

    /** It stands only if, when its connection ends, the capture has met its rule's needs and these. */
    public Claim ifChecked(Need... more) {
        needs = EnumSet.noneOf(Need.class);
        needs.addAll(rule.definition().needs());
        needs.addAll(List.of(more));
        return this;
    }

    /** For a claim on no connection, which may still explain those between two hosts, or be explained by them. */
    public Claim between(Address one, Address other) {
        hosts.add(HostPair.of(one, other));
        return this;
    }

    /** For a claim on a connection that has been closed. */
    public Claim about(int closed, Address one, Address other) {
        closedConnection = closed;
        return between(one, other);
    }

    /** A cause accounts only for what happened at about its time. */
    public Claim during(long firstTime, long lastTime) {
        from = firstTime;
        to = lastTime;
        return this;
    }

    /** The check has ruled out that anything else accounts for it. */
    public Claim uncaused() {
        mayHaveCause = false;
        return this;
    }

    /** Where the check itself knows the cause. Otherwise the rules' symptoms decide. */
    public Claim causedBy(Rule cause) {
        causedBy = cause;
        return this;
    }

    /** The wire fits this best, and does not prove it. */
    public Claim likely() {
        confidence = Finding.Confidence.LIKELY;
        return this;
    }

    /** In place of the rule's own advice, where the case or the transport calls for another. */
    public Claim advice(String next) {
        advice = next;
        return this;
    }

    Finding finding() {
        return new Finding(
                rule,
                severity,
                variant,
                connection == null ? closedConnection : Integer.valueOf(connection.id),
                connection == null && closedConnection == null ? 0 : 1,
                count,
                frames,
                sentence,
                cost,
                applicationError,
                advice != null ? advice : rule.advice(),
                causedBy,
                confidence,
                List.of());
    }
}
