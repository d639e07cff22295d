package org.rdmascope.diagnosis.contrast;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.Value;

/** Says the shortest thing that tells some failures from the like trials that worked, and nothing that chance would give as well. */
final class Contrast {
    static final int MOST_DIFFERENCES = 3;
    private static final int FEWEST_IN_A_ROW = 3;
    private static final int FEWEST_LOSSES = 8;

    /** A set-up or a lost packet takes no time, so what happens within this of one counts as beside it. */
    private static final long NEARBY_NANOS = 1_000_000_000;

    private final Trial.Kind kind;
    private final List<Trial> subject;
    private final List<Trial> failures;
    private final List<Trial> successes;
    private final List<Trial> meanwhile;
    private final TimeSpan span;
    private final boolean isSample;
    private final long captureStart;

    /**
     * @param subject the failures to describe, all of one kind
     * @param failures those and the others that may have the same cause
     * @param isSample whether there were more successes than these
     */
    Contrast(List<Trial> subject, List<Trial> failures, List<Trial> successes, boolean isSample, long captureStart) {
        kind = subject.get(0).kind();
        this.subject = subject;
        this.failures = failures;
        this.successes = successes;
        this.isSample = isSample;
        this.captureStart = captureStart;
        span = failures.stream().map(Trial::span).reduce(TimeSpan::with).orElseThrow();
        TimeSpan nearby = new TimeSpan(span.from() - NEARBY_NANOS, span.to() + NEARBY_NANOS);
        meanwhile = successes.stream()
                .filter(success -> switch (kind) {
                    case SET_UP, PACKET -> nearby.overlaps(success.span());
                    case CONNECTION -> span.overlaps(success.span());
                    case REQUEST, COMMAND ->
                        span.holds(success.span().from())
                                && span.holds(success.span().to());
                })
                .toList();
    }

    @Nullable
    Description describe() {
        List<Trait> traits = new Cluster(List.copyOf(subject), List.copyOf(failures), List.copyOf(meanwhile)).traits();
        if (traits.isEmpty()) {
            traits = loneHost();
        }
        if (!traits.isEmpty()) {
            return described(traits);
        }
        if (kind == Trial.Kind.PACKET) {
            return onset();
        }
        Description differences = differences();
        return differences != null
                ? differences
                : kind == Trial.Kind.COMMAND ? spell() : kind == Trial.Kind.CONNECTION ? besideWorkingOnes() : null;
    }

    /** One host fails with several peers and works with none, while each of them works with another. One fault explains that, and else it takes many. */
    private List<Trait> loneHost() {
        if (kind != Trial.Kind.CONNECTION && kind != Trial.Kind.SET_UP) {
            return List.of();
        }
        for (Attribute end : List.of(Attribute.SENDER, Attribute.RECEIVER, Attribute.HOST)) {
            for (Value host : end.valuesOf(subject.get(0))) {
                Trait trait = new Trait.Equal(end, host);
                Trait involved = new Trait.Equal(Attribute.HOST, host);
                if (subject.stream().allMatch(trait::fits)
                        && failures.stream().filter(involved::fits).allMatch(trait::fits)
                        && isAlone(host)) {
                    return List.of(trait);
                }
            }
        }
        return List.of();
    }

    private boolean isAlone(Value host) {
        Trait involved = new Trait.Equal(Attribute.HOST, host);
        Set<Value> working = hostsOf(meanwhile.stream());
        return !working.contains(host)
                && hostsOf(failures.stream().filter(involved::fits)).stream()
                                .filter(working::contains)
                                .count()
                        >= 2;
    }

    private static Set<Value> hostsOf(Stream<Trial> trials) {
        return trials.flatMap(trial -> Attribute.HOST.valuesOf(trial).stream()).collect(Collectors.toSet());
    }

    private Description described(List<Trait> traits) {
        Predicate<Trial> covers = trial -> traits.stream().allMatch(trait -> trait.fits(trial));
        List<Trial> covered = failures.stream().filter(covers).toList();
        long shared = Cluster.weight(meanwhile.stream().filter(covers));
        long passed = Cluster.weight(meanwhile.stream());
        Sentence words = failedOnes(covered.size(), failures.size())
                .and(joined(traits.stream().map(Trait::phrase).toList()));
        if (kind == Trial.Kind.PACKET) {
            words = words.and(", against {share} of those that passed").share((double) shared / (double) passed);
        } else {
            words = (shared == 0
                            ? words.and(", unlike ")
                            : words.and(", against {shared} of ").number(shared))
                    .and(worked(passed))
                    .and(" meanwhile")
                    .and(shared == 0 ? history(covers, covered) : Sentence.EMPTY);
        }
        // The kind of request is in the finding already, so a second trait says more.
        Trait first = traits.get(traits.get(0).attribute() == Attribute.COMMAND ? traits.size() - 1 : 0);
        Address culprit = kind == Trial.Kind.CONNECTION
                        && traits.size() == 1
                        && first instanceof Trait.Equal equal
                        && equal.value() instanceof Value.Host host
                        && isAlone(host)
                ? host.address()
                : null;
        Lead lead = first.attribute().lead == Lead.HOST && culprit == null
                ? kind == Trial.Kind.PACKET || kind == Trial.Kind.CONNECTION ? Lead.PATH : Lead.SETTINGS
                : first.attribute().lead;
        return new Description(
                words,
                covers,
                (kind == Trial.Kind.PACKET && lead == Lead.CONNECTION ? Lead.PATH : lead).advice,
                true,
                traits.stream()
                        .anyMatch(
                                trait -> trait.attribute() == Attribute.USER || trait.attribute() == Attribute.SENDER),
                culprit);
    }

    private Sentence failedOnes(int some, int all) {
        boolean wereOnlySlow = failures.stream()
                .allMatch(trial -> trial.command() != null
                        && trial.command().status != null
                        && trial.command().status.succeeded());
        String noun = (kind == Trial.Kind.PACKET ? "lost " : wereOnlySlow ? "slow " : "failed ") + kind.noun;
        return all == 1
                ? Sentence.of("this " + kind.noun + " is ")
                : (some == all
                                ? Sentence.of(all == 2 ? "the " : "all ")
                                : Sentence.of("{described} of ").number(some))
                        .and("{failed} are ")
                        .count(all, noun);
    }

    private Sentence worked(long count) {
        return Sentence.of(isSample ? "a sample of {worked} that worked" : "the {worked} that worked")
                .number(count);
    }

    private static Sentence joined(List<Sentence> phrases) {
        return phrases.stream()
                .reduce((some, next) -> some.and(" and ").and(next))
                .orElseThrow();
    }

    /** Whether such trials never worked, or stopped working. */
    private Sentence history(Predicate<Trial> covers, List<Trial> covered) {
        LongStream ownAnswers = covered.stream()
                .filter(trial -> kind == Trial.Kind.CONNECTION)
                .mapToLong(trial -> trial.sender().lastAnsweredTime);
        long last = LongStream.concat(
                        ownAnswers,
                        successes.stream()
                                .filter(covers)
                                .mapToLong(trial -> trial.span().to())
                                .filter(time -> time <= span.to()))
                .max()
                .orElse(Long.MIN_VALUE);
        if (last != Long.MIN_VALUE) {
            return Sentence.of("; such " + kind.noun + "s worked until {last_success} into the capture")
                    .nanos(last - captureStart);
        }
        // Of a connection with no set-up, its own finding has said so.
        return kind == Trial.Kind.CONNECTION && subject.get(0).connection().setup != Setup.INFERRED
                ? Sentence.of("; none of them ever worked")
                : Sentence.EMPTY;
    }

    /** With too few trials for chance to be judged: the choices in which every failure differs from every like success. */
    private @Nullable Description differences() {
        List<Trial> like = likeSuccesses();
        boolean hadWorked = kind == Trial.Kind.CONNECTION
                && subject.stream().anyMatch(trial -> trial.sender().lastAnsweredTime != Long.MIN_VALUE);
        List<Trait> own = new ArrayList<>();
        List<Sentence> others = new ArrayList<>();
        for (Attribute attribute : Attribute.values()) {
            Value failed = common(attribute, failures);
            Value worked = common(attribute, like);
            boolean counts =
                    attribute.sort == Attribute.Sort.LABEL || (attribute.sort == Attribute.Sort.CHOICE && !hadWorked);
            if (counts && failed != null && worked != null && !failed.equals(worked) && own.size() < MOST_DIFFERENCES) {
                own.add(new Trait.Equal(attribute, failed));
                others.add(new Trait.Equal(attribute, worked).phrase());
            }
        }
        boolean isRequest = kind == Trial.Kind.REQUEST || kind == Trial.Kind.COMMAND;
        if (own.isEmpty() || like.size() < (isRequest ? 2 : 1)) {
            return null;
        }
        // Another kind of request differs in much else by its nature.
        int said = own.get(0).attribute() == Attribute.COMMAND || own.get(0).attribute() == Attribute.OPERATION
                ? 1
                : own.size();
        Sentence words = failedOnes(failures.size(), failures.size())
                .and(joined(own.stream().limit(said).map(Trait::phrase).toList()))
                .and(", and ")
                .and(worked(like.size()))
                .and(like.size() == 1 ? " is " : " are ")
                .and(joined(others.subList(0, said)));
        return new Description(
                words,
                trial -> true,
                own.get(0).attribute() == Attribute.COMMAND ? "" : own.get(0).attribute().lead.advice,
                false,
                false,
                null);
    }

    /** Those of the same sender, and of the same kind of request if any such worked. */
    private List<Trial> likeSuccesses() {
        Trial first = subject.get(0);
        List<Trial> like = (kind == Trial.Kind.CONNECTION && first.sender().lastAnsweredTime != Long.MIN_VALUE
                        ? meanwhile
                        : successes)
                .stream()
                        .filter(trial -> trial.sender().address.equals(first.sender().address)
                                || (first.labels().sourceMac() != 0
                                        && trial.labels().sourceMac()
                                                == first.labels().sourceMac()))
                        .toList();
        Attribute name = kind == Trial.Kind.COMMAND ? Attribute.COMMAND : Attribute.OPERATION;
        List<Trial> same = like.stream()
                .filter(trial -> name.valuesOf(trial).equals(name.valuesOf(first)))
                .toList();
        return same.isEmpty() ? like : same;
    }

    static @Nullable Value common(Attribute attribute, List<? extends Case> trials) {
        List<List<Value>> values =
                trials.stream().map(attribute::valuesOf).distinct().limit(2).toList();
        return values.size() == 1 && values.get(0).size() == 1 ? values.get(0).get(0) : null;
    }

    /** Loss that comes steadily would have shown far sooner, had it been there all along. */
    private @Nullable Description onset() {
        long quiet = span.from()
                - failures.stream()
                        .mapToLong(trial -> trial.connection().start.time())
                        .min()
                        .orElseThrow();
        long before = successes.stream()
                .filter(trial -> trial.span().to() < span.from())
                .count();
        return failures.size() < FEWEST_LOSSES
                        || quiet < Math.max(NEARBY_NANOS, FEWEST_LOSSES * span.nanos() / failures.size())
                        || before < (long) FEWEST_LOSSES * Math.min(FEWEST_LOSSES, successes.size() / failures.size())
                ? null
                : new Description(
                        Sentence.of("the loss began {began} into the capture, after {quiet} with none")
                                .nanos(span.from() - captureStart)
                                .nanos(quiet),
                        trial -> false,
                        "Look for what began then, such as a policer, a failing link or other traffic.",
                        false,
                        false,
                        null);
    }

    /** Only the time sets them apart. */
    private @Nullable Description spell() {
        Trial first = subject.get(0);
        Predicate<Trial> isSame = trial -> Stream.of(Attribute.COMMAND, Attribute.UNIT)
                .allMatch(attribute -> attribute.valuesOf(trial).equals(attribute.valuesOf(first)));
        long failed = failures.stream().filter(isSame).count();
        OptionalLong last = successes.stream()
                .filter(isSame)
                .mapToLong(trial -> trial.span().to())
                .filter(time -> time < span.from())
                .max();
        if (failed < FEWEST_IN_A_ROW || last.isEmpty() || !meanwhile.isEmpty() || isSample) {
            return null;
        }
        Sentence words = Sentence.of(
                        "that command had worked until {last_success} into the capture, and then failed {failed} in a row")
                .nanos(last.getAsLong() - captureStart)
                .count(failed, "time");
        OptionalLong again = successes.stream()
                .filter(isSame)
                .mapToLong(trial -> trial.span().from())
                .filter(time -> time > span.to())
                .min();
        return new Description(
                again.isEmpty()
                        ? words
                        : words.and("; it worked again at {next_success}").nanos(again.getAsLong() - captureStart),
                trial -> true,
                "",
                false,
                false,
                null);
    }

    /** Connections of the same two hosts that fail alike, while others between them work, are one fault. */
    private @Nullable Description besideWorkingOnes() {
        Trial first = subject.get(0);
        Predicate<Trial> isAlike =
                trial -> trial.connection().hosts().equals(first.connection().hosts());
        long failed = failures.stream()
                .filter(isAlike)
                .map(Trial::connection)
                .distinct()
                .count();
        return failed < 2 || meanwhile.stream().noneMatch(isAlike)
                ? null
                : new Description(
                        Sentence.of("nothing in their headers sets the {failed} apart from those")
                                .count(failed, "failed connection"),
                        isAlike,
                        "",
                        false,
                        false,
                        null);
    }
}
