package org.rdmascope.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.Rule;

/**
 * Something worth the user's attention, with the frames that show it. Repeats of the same thing fold into one.
 *
 * @param number unique in a run, from 1
 * @param variant tells apart the findings of one rule that must not fold
 * @param connection the first connection that it concerns; null for the capture as a whole
 * @param connections how many it concerns
 * @param hosts those that it concerns, beginning with the ones that its sentence names
 * @param atFault the host that the wire shows to be at fault, if it shows one
 * @param breach the rule that it broke, if it is about one
 * @param frames the first few, and the last
 * @param span null only for a capture with no frame
 * @param sentence the facts of its first occurrence
 * @param applicationError what the program will have seen, where the wire decides that
 * @param cause the finding that explains this one
 * @param places where its frames are in their own files; empty unless several files were read as one capture
 */
public record Finding(
        long number,
        Rule rule,
        Severity severity,
        String variant,
        @Nullable Integer connection,
        long connections,
        List<Address> hosts,
        @Nullable Address atFault,
        @Nullable Breach breach,
        long count,
        List<Long> frames,
        @Nullable TimeSpan span,
        Sentence sentence,
        Cost cost,
        @Nullable String applicationError,
        String advice,
        @Nullable Cause cause,
        Confidence confidence,
        List<FramePlace> places)
        implements Serializable {
    private static final int MAX_FRAMES = 12;
    private static final int MAX_HOSTS = 64;

    /** The worst first, then by their first frame. */
    public static final Comparator<Finding> WORST_FIRST = (one, other) -> one.severity != other.severity
            ? other.severity.compareTo(one.severity)
            : Long.compare(one.firstFrame(), other.firstFrame());

    public enum Confidence {
        PROVEN,
        LIKELY
    }

    public record Cause(long number, Rule rule) implements Serializable {}

    /**
     * A finding as it stands when it is first known. Its count and cost may grow, and its cause is not known yet. If it tells of
     * something that still lasts, what comes next may put another finding in its place.
     */
    public record Onset(Finding finding) {}

    /** A finding as it stands within a second of each change, with its cause as far as that is known.
     *
     * @param latest its last occurrence alone
     * @param now on the packets' clock */
    public record Progress(Finding soFar, Finding latest, long now) {}

    /** The onset with this number becomes no finding.
     *
     * @param mergedInto the finding that took it in; null if what followed did not bear it out */
    public record Withdrawn(long number, @Nullable Long mergedInto) {}

    public Finding {
        List<Long> sorted = new ArrayList<>(new TreeSet<>(frames));
        if (sorted.size() > MAX_FRAMES) {
            sorted.subList(MAX_FRAMES - 1, sorted.size() - 1).clear();
        }
        frames = List.copyOf(sorted);
        hosts = hosts.stream().distinct().limit(MAX_HOSTS).toList();
    }

    /** May quote text from packets. */
    public String summary() {
        return inFull().words();
    }

    /** The summary, with its facts as values. */
    public Sentence inFull() {
        boolean isCounted = sentence.values().contains(new Value.Count(connections, "failed connection"))
                || sentence.values().contains(new Value.Count(connections, "failed request"));
        return connections > 1 && !isCounted
                ? sentence.and(" (on {connections} connections)").number(connections)
                : sentence;
    }

    public @Nullable Rule causedBy() {
        return cause == null ? null : cause.rule();
    }

    /** 0 if it has none. */
    public long firstFrame() {
        return frames.isEmpty() ? 0 : frames.get(0);
    }

    /** With a repeat, which brings this many connections that are not counted yet. */
    public Finding plus(Finding other, long moreConnections) {
        List<Long> all = new ArrayList<>(frames);
        all.addAll(other.frames);
        return new Finding(
                number,
                rule,
                severity,
                variant,
                connection,
                connections + moreConnections,
                hosts.containsAll(other.hosts)
                        ? hosts
                        : Stream.concat(hosts.stream(), other.hosts.stream()).toList(),
                atFault,
                breach,
                count + other.count,
                all,
                span == null || other.span == null ? span : span.with(other.span),
                sentence,
                cost.plus(other.cost),
                applicationError,
                advice,
                cause,
                confidence,
                places);
    }

    /** With what other traffic adds to it. */
    public Finding enriched(Sentence words, String nextStep, @Nullable Address culprit) {
        return new Finding(
                number,
                rule,
                severity,
                variant,
                connection,
                connections,
                hosts,
                culprit,
                breach,
                count,
                frames,
                span,
                words,
                cost,
                applicationError,
                nextStep,
                cause,
                confidence,
                places);
    }

    public Finding completed(@Nullable Cause explainedBy, List<FramePlace> found) {
        return new Finding(
                number,
                rule,
                severity,
                variant,
                connection,
                connections,
                hosts,
                atFault,
                breach,
                count,
                frames,
                span,
                sentence,
                cost,
                applicationError,
                advice,
                explainedBy,
                confidence,
                found);
    }

    /** In words, the value of its sentence with this name. */
    public Optional<String> fact(String name) {
        return sentence.facts().stream()
                .filter(fact -> fact.name().equals(name))
                .map(fact -> fact.value().words())
                .findFirst();
    }

    /** For a run that goes on from an earlier one, which has used so many numbers. */
    public Finding renumbered(long offset) {
        return new Finding(
                number + offset,
                rule,
                severity,
                variant,
                connection,
                connections,
                hosts,
                atFault,
                breach,
                count,
                frames,
                span,
                sentence,
                cost,
                applicationError,
                advice,
                cause == null ? null : new Cause(cause.number + offset, cause.rule),
                confidence,
                places);
    }
}
