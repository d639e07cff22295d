package org.rdmascope.output.compare;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Severity;
import org.rdmascope.output.stats.Blame;
import org.rdmascope.output.stats.CommandGroup;
import org.rdmascope.text.Words;

/**
 * The verdict of a comparison.
 *
 * @param words whole sentences, which may quote packets
 * @param frame of the bad capture, where it shows; or null
 */
public record Conclusion(Kind kind, String words, @Nullable Long frame) {
    /** Of the bad capture against the good one. */
    public enum Kind {
        WORSE,
        SLOWER,
        DIFFERENT,
        ALIKE
    }

    static Conclusion of(ComparedCaptures both) {
        Profile good = both.good();
        Profile bad = both.bad();
        String slower = slower(good.io.workload(), bad.io.workload(), both.badName());
        Finding fault = newFault(good, bad);
        if (fault != null) {
            return new Conclusion(
                    Kind.WORSE,
                    ((good.findings.containsKey(Profile.Kind.of(fault))
                                            ? "A fault is worse in " + both.badName()
                                            : "Only " + both.badName() + " has this fault")
                                    + ": " + fault.summary() + ". " + slower)
                            .strip(),
                    fault.frames().isEmpty() ? null : fault.frames().get(0));
        }
        if (!slower.isEmpty()) {
            return new Conclusion(Kind.SLOWER, slower, bad.io.workload().slowestFrame());
        }
        Finding reversed = newFault(bad, good);
        if (reversed != null) {
            return new Conclusion(
                    Kind.DIFFERENT,
                    "It is " + both.goodName() + ", given as the one that works, that has a fault: "
                            + reversed.summary() + ".",
                    null);
        }
        String topics = both.rows().stream()
                .filter(Difference::differs)
                .map(row -> row.topic().title().toLowerCase(Locale.ROOT))
                .distinct()
                .collect(Collectors.joining(", "));
        return topics.isEmpty()
                ? new Conclusion(Kind.ALIKE, "The two captures are alike in everything that was compared.", null)
                : new Conclusion(
                        Kind.DIFFERENT,
                        "No new fault shows in " + both.badName() + ", and the captures differ in: " + topics + "."
                                + moved(both),
                        null);
    }

    /** Empty unless each capture has a party that takes most of the time, and they are not the same. */
    private static String moved(ComparedCaptures both) {
        LatencySplit.Party before = Blame.dominant(both.good().io.workload());
        LatencySplit.Party now = Blame.dominant(both.bad().io.workload());
        return before == null || now == null || before == now
                ? ""
                : " Commands now spend most of their time " + Blame.place(now) + ", not " + Blame.place(before) + ".";
    }

    /** The one that leads the verdict if that is new, and else the worst that is. */
    private static @Nullable Finding newFault(Profile before, Profile now) {
        return Stream.concat(
                        Stream.ofNullable(now.verdict().finding()),
                        now.findings.values().stream()
                                .map(Profile.Raised::worst)
                                .sorted(Finding.WORST_FIRST))
                .filter(finding -> finding.severity() != Severity.INFO && isNew(Profile.Kind.of(finding), before, now))
                .findFirst()
                .orElse(null);
    }

    private static boolean isNew(Profile.Kind kind, Profile before, Profile now) {
        Profile.Raised old = before.findings.get(kind);
        Profile.Raised fresh = now.findings.get(kind);
        return fresh != null
                && (old == null
                        || fresh.worst().severity().compareTo(old.worst().severity()) > 0
                        || (double) fresh.count() >= Comparison.FACTOR * (double) old.count());
    }

    /** Empty unless the commands take much longer. */
    private static String slower(CommandGroup good, CommandGroup bad, String badName) {
        long before = good.latency(50).orElse(0);
        long now = bad.latency(50).orElse(0);
        if (Math.min(good.completed(), bad.completed()) < Comparison.FEWEST_FOR_A_MEDIAN
                || before == 0
                || (double) now < Comparison.FACTOR * (double) before) {
            return "";
        }
        ToLongFunction<LatencySplit.Party> extra = party -> bad.meanNanos(party) - good.meanNanos(party);
        LatencySplit.Party most =
                Collections.max(List.of(LatencySplit.Party.values()), Comparator.comparingLong(extra));
        long all = Stream.of(LatencySplit.Party.values()).mapToLong(extra).sum();
        boolean isKnown = Math.min(good.splitCount(), bad.splitCount()) >= Comparison.FEWEST_FOR_A_MEDIAN
                && all > 0
                && 2 * extra.applyAsLong(most) > all;
        return "Commands take " + Words.rounded((double) now / (double) before) + " times as long in " + badName
                + ", a median of " + Words.duration(now) + " against " + Words.duration(before) + "."
                + (isKnown ? " Most of the extra time is " + Blame.place(most) + "." : "");
    }
}
