package org.rdmascope.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.rule.Rule;

/**
 * Something worth the user's attention, with the frames that show it. Repeats of the same thing fold into one.
 *
 * @param variant tells apart the findings of one rule that must not fold
 * @param connection the first connection that it concerns; null for the capture as a whole
 * @param connections how many it concerns
 * @param frames the first few, and the last
 * @param sentence the facts of its first occurrence
 * @param applicationError what the program will have seen, where the wire decides that
 * @param causedBy the rule of the finding that explains this one
 * @param places where its frames are in their own files; empty unless several files were read side by side
 */
public record Finding(
        Rule rule,
        Severity severity,
        String variant,
        @Nullable Integer connection,
        long connections,
        long count,
        List<Long> frames,
        Sentence sentence,
        Cost cost,
        @Nullable String applicationError,
        String advice,
        @Nullable Rule causedBy,
        Confidence confidence,
        List<FramePlace> places)
        implements Serializable {
    private static final int MAX_FRAMES = 12;

    /** The worst first, then by their first frame. */
    public static final Comparator<Finding> WORST_FIRST = (one, other) -> one.severity != other.severity
            ? other.severity.compareTo(one.severity)
            : Long.compare(one.firstFrame(), other.firstFrame());

    public enum Confidence {
        PROVEN,
        LIKELY
    }

    /** The first occurrence of a finding, as soon as it is seen. Its count and cost may grow, and its cause is not known yet. */
    public record Onset(Finding finding) {}

    public Finding {
        List<Long> sorted = new ArrayList<>(new TreeSet<>(frames));
        if (sorted.size() > MAX_FRAMES) {
            sorted.subList(MAX_FRAMES - 1, sorted.size() - 1).clear();
        }
        frames = List.copyOf(sorted);
    }

    /** May quote text from packets. */
    public String summary() {
        return sentence.words() + (connections > 1 ? " (on " + connections + " connections)" : "");
    }

    /** Those that its sentence names. */
    public List<Address> hosts() {
        return sentence.values().stream()
                .filter(Value.Host.class::isInstance)
                .map(host -> ((Value.Host) host).address())
                .distinct()
                .toList();
    }

    /** 0 if it has none. */
    public long firstFrame() {
        return frames.isEmpty() ? 0 : frames.get(0);
    }

    /** With a repeat on other connections. */
    public Finding plus(Finding other) {
        return plus(other, other.connections);
    }

    /** With a repeat, which brings this many connections that are not counted yet. */
    public Finding plus(Finding other, long moreConnections) {
        List<Long> all = new ArrayList<>(frames);
        all.addAll(other.frames);
        return new Finding(
                rule,
                severity,
                variant,
                connection,
                connections + moreConnections,
                count + other.count,
                all,
                sentence,
                cost.plus(other.cost),
                applicationError,
                advice,
                causedBy,
                confidence,
                places);
    }

    public Finding causedBy(@Nullable Rule cause) {
        return with(cause, places);
    }

    public Finding at(List<FramePlace> found) {
        return with(causedBy, found);
    }

    private Finding with(@Nullable Rule cause, List<FramePlace> found) {
        return new Finding(
                rule,
                severity,
                variant,
                connection,
                connections,
                count,
                frames,
                sentence,
                cost,
                applicationError,
                advice,
                cause,
                confidence,
                found);
    }
}
