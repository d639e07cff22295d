package org.rdmascope.output.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.output.stats.Blame;
import org.rdmascope.output.stats.CommandGroup;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.text.Words;

/** Sets two captures side by side. Stated values differ if they are not equal, and measured ones if they are far apart. */
public final class Comparison {
    /** Measured values differ if one is at least this many times the other. */
    static final double FACTOR = 2;

    /** Shares of a mix differ if they are this many percentage points apart. */
    private static final double POINTS = 10;

    static final int FEWEST_FOR_A_MEDIAN = 5;
    private static final int FEWEST_FOR_A_TAIL = 100;

    private final Profile good;
    private final Profile bad;
    private final List<Difference> rows = new ArrayList<>();

    private Comparison(Profile good, Profile bad) {
        this.good = good;
        this.bad = bad;
    }

    /** Everything that was compared, by topic, whether it differs or not. */
    public static List<Difference> of(Profile good, Profile bad) {
        Comparison comparison = new Comparison(good, bad);
        comparison.findings();
        comparison.stated(
                Topic.CAPTURE, "connections", Long.toString(good.connections), Long.toString(bad.connections), null);
        union(good.terms.keySet(), bad.terms.keySet())
                .forEach(term -> comparison.stated(
                        term.topic(), term.name(), good.valuesOf(term), bad.valuesOf(term), bad.frameOf(term, good)));
        comparison.depths();
        comparison.mix(Topic.OPERATIONS, good.operations, bad.operations);
        comparison.commands();
        comparison.rows.sort(Comparator.comparing(Difference::topic));
        return comparison.rows;
    }

    private static <T> Set<T> union(Set<T> one, Set<T> other) {
        Set<T> all = new LinkedHashSet<>(one);
        all.addAll(other);
        return all;
    }

    private void stated(
            Topic topic, String name, @Nullable String inGood, @Nullable String inBad, @Nullable Long frame) {
        rows.add(new Difference(topic, name, inGood, inBad, !Objects.equals(inGood, inBad), null, frame));
    }

    private void measured(Topic topic, String name, long inGood, long inBad, LongFunction<String> words) {
        measured(topic, name, inGood, inBad, words, null);
    }

    private void measured(
            Topic topic, String name, long inGood, long inBad, LongFunction<String> words, @Nullable Long frame) {
        boolean apart =
                inGood != inBad && (double) Math.max(inGood, inBad) >= FACTOR * (double) Math.min(inGood, inBad);
        rows.add(new Difference(
                topic,
                name,
                words.apply(inGood),
                words.apply(inBad),
                apart,
                ratio((double) inGood, (double) inBad),
                frame));
    }

    /** To three digits. */
    private static @Nullable Double ratio(double inGood, double inBad) {
        return inGood == 0 || inBad == 0 ? null : new BigDecimal(inBad / inGood, new MathContext(3)).doubleValue();
    }

    private void findings() {
        List<Profile.Kind> rules = new ArrayList<>(union(bad.findings.keySet(), good.findings.keySet()));
        rules.sort(Comparator.comparing(
                rule -> Objects.requireNonNull(bad.findings.getOrDefault(rule, good.findings.get(rule)))
                        .worst(),
                Finding.WORST_FIRST));
        for (Profile.Kind rule : rules) {
            Profile.Raised inGood = good.findings.get(rule);
            Profile.Raised inBad = bad.findings.get(rule);
            boolean differs = inGood == null
                    || inBad == null
                    || inGood.worst().severity() != inBad.worst().severity()
                    || (double) Math.max(inGood.count(), inBad.count())
                            >= FACTOR * (double) Math.min(inGood.count(), inBad.count());
            rows.add(new Difference(
                    Topic.FINDINGS,
                    rule.name(),
                    words(inGood),
                    words(inBad),
                    differs,
                    inGood == null || inBad == null ? null : ratio((double) inGood.count(), (double) inBad.count()),
                    inBad == null || inBad.worst().frames().isEmpty()
                            ? null
                            : inBad.worst().frames().get(0)));
        }
    }

    private static @Nullable String words(Profile.@Nullable Raised raised) {
        if (raised == null) {
            return null;
        }
        Finding worst = raised.worst();
        return Words.of(worst.severity()) + (raised.count() > 1 ? " x" + raised.count() : "")
                + (worst.frames().isEmpty()
                        ? ""
                        : " from frame " + worst.frames().get(0)) + ": " + worst.summary();
    }

    private void depths() {
        for (String reader : union(good.readPeaks.keySet(), bad.readPeaks.keySet())) {
            measured(
                    Topic.DEPTHS,
                    reader + " READs outstanding, peak",
                    good.readPeaks.getOrDefault(reader, 0),
                    bad.readPeaks.getOrDefault(reader, 0),
                    Long::toString);
        }
        if (good.io.peakDepth() + bad.io.peakDepth() > 0) {
            measured(
                    Topic.DEPTHS,
                    "commands outstanding, peak",
                    good.io.peakDepth(),
                    bad.io.peakDepth(),
                    Long::toString);
        }
    }

    /** By share, since two captures are seldom equally long. */
    private void mix(Topic topic, Map<String, Long> inGood, Map<String, Long> inBad) {
        for (String name : union(inGood.keySet(), inBad.keySet())) {
            boolean differs = inGood.containsKey(name) != inBad.containsKey(name)
                    || Math.abs(percent(inGood, name) - percent(inBad, name)) >= POINTS;
            rows.add(new Difference(
                    topic,
                    name,
                    share(inGood, name),
                    share(inBad, name),
                    differs,
                    ratio(percent(inGood, name), percent(inBad, name)),
                    null));
        }
    }

    private static double percent(Map<String, Long> counts, String name) {
        return 100.0
                * (double) counts.getOrDefault(name, 0L)
                / (double) Math.max(
                        1, counts.values().stream().mapToLong(Long::longValue).sum());
    }

    private static @Nullable String share(Map<String, Long> counts, String name) {
        return counts.containsKey(name) ? counts.get(name) + " (" + Words.rounded(percent(counts, name)) + "%)" : null;
    }

    private void commands() {
        CommandGroup allGood = good.io.all();
        CommandGroup allBad = bad.io.all();
        if (allGood.count() == 0 || allBad.count() == 0) {
            if (allGood.count() + allBad.count() > 0) {
                stated(Topic.COMMANDS, "commands", Long.toString(allGood.count()), Long.toString(allBad.count()), null);
            }
            return;
        }
        mix(Topic.COMMANDS, countsByName(good.io), countsByName(bad.io));
        measured(Topic.COMMANDS, "failed", allGood.failed(), allBad.failed(), Long::toString, bad.firstFailed);
        measured(
                Topic.COMMANDS,
                "without a completion",
                allGood.incomplete(),
                allBad.incomplete(),
                Long::toString,
                bad.firstIncomplete);
        if (Math.min(allGood.completed(), allBad.completed()) >= FEWEST_FOR_A_TAIL) {
            measured(
                    Topic.LATENCY,
                    "IOPS",
                    Math.round(good.io.perSecond(allGood.completed())),
                    Math.round(bad.io.perSecond(allBad.completed())),
                    Long::toString);
            measured(
                    Topic.LATENCY,
                    "throughput",
                    Math.round(Byte.SIZE * good.io.perSecond(allGood.bytes())),
                    Math.round(Byte.SIZE * bad.io.perSecond(allBad.bytes())),
                    Words::rate);
        }
        blame();
        latency("all commands", allGood, allBad);
        good.io.groups().forEach((kind, inGood) -> {
            CommandGroup inBad = bad.io.groups().get(kind);
            if (inBad != null) {
                long largest = Math.max(inGood.largest(), inBad.largest());
                boolean oneSize = Math.min(inGood.smallest(), inBad.smallest()) == largest;
                latency(
                        kind.name() + (largest == 0 ? "" : (oneSize ? " of " : " of up to ") + Words.size(largest)),
                        inGood,
                        inBad);
            }
        });
    }

    private void blame() {
        CommandGroup inGood = good.io.workload();
        CommandGroup inBad = bad.io.workload();
        if (Math.min(inGood.splitCount(), inBad.splitCount()) < FEWEST_FOR_A_MEDIAN) {
            return;
        }
        rows.add(new Difference(
                Topic.LATENCY,
                "whose time",
                Blame.inWords(good.io),
                Blame.inWords(bad.io),
                Blame.dominant(inGood) != Blame.dominant(inBad) && Blame.dominant(inBad) != null,
                null,
                null));
        for (LatencySplit.Party party : LatencySplit.Party.values()) {
            measured(
                    Topic.LATENCY,
                    "mean time " + Blame.place(party),
                    inGood.meanNanos(party),
                    inBad.meanNanos(party),
                    Words::duration);
        }
    }

    private static Map<String, Long> countsByName(IoStatistics io) {
        Map<String, Long> counts = new TreeMap<>();
        io.groups().forEach((kind, group) -> counts.merge(kind.name(), group.count(), Long::sum));
        return counts;
    }

    private void latency(String what, CommandGroup inGood, CommandGroup inBad) {
        long fewest = Math.min(inGood.completed(), inBad.completed());
        if (fewest >= FEWEST_FOR_A_MEDIAN) {
            measured(
                    Topic.LATENCY,
                    what + ", median",
                    inGood.latency(50).orElse(0),
                    inBad.latency(50).orElse(0),
                    Words::duration,
                    inBad.slowestFrame());
        }
        if (fewest >= FEWEST_FOR_A_TAIL) {
            measured(
                    Topic.LATENCY,
                    what + ", 99%",
                    inGood.latency(99).orElse(0),
                    inBad.latency(99).orElse(0),
                    Words::duration,
                    inBad.slowestFrame());
        }
    }
}
