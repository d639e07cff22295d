package org.rdmascope.diagnosis.pace;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.Distribution;
import org.rdmascope.model.rule.ChangeRule;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.text.Words;

/** Whose time the commands of one initiator at one target took. */
final class TimeShares {
    private static final int MOST_NAMES = 32;
    private static final int FEWEST_COMMANDS = 3;

    /** Commands that move no data are part of every set-up, so it takes more of them to say anything. */
    private static final int FEWEST_OTHERS = 16;

    private static final int MOST_FILES = 64;

    /** A party with this share of the time is named alone. */
    private static final double MOST = 2.0 / 3;

    private static final class Sum {
        final Distribution.Recorder latencies = new Distribution.Recorder(Distribution.FINE);
        final Load load = new Load();
        final Set<Long> files = new HashSet<>(2);
        FrameCount frames = FrameCount.NONE;
        CommandPurpose purpose = CommandPurpose.QUERY;
        long target;
        long initiator;
        long roundTrips;
        long transfer;
        long recovery;

        long network() {
            return roundTrips + transfer + recovery;
        }

        long all() {
            return target + initiator + network();
        }
    }

    private final Map<String, Sum> byName = new LinkedHashMap<>(2);
    private final Load load = new Load();

    void add(Command command, LatencySplit split, long beyondTap) {
        Sum sum = byName.get(command.name);
        if (sum == null) {
            if (byName.size() == MOST_NAMES) {
                return;
            }
            sum = new Sum();
            byName.put(command.name, sum);
        }
        sum.latencies.add(command.waited() + beyondTap, 1);
        sum.frames = sum.frames.and(command.sent);
        sum.roundTrips += beyondTap;
        sum.purpose = command.purpose;
        if (command.purpose == CommandPurpose.QUERY && command.handle != 0 && sum.files.size() < MOST_FILES) {
            sum.files.add(command.handle);
        }
        sum.load.add(command.sent.time(), command.ended.time(), command.bytesMoved());
        load.add(command.sent.time(), command.ended.time(), command.bytesMoved());
        for (int i = 0; i < split.waits().size(); i++) {
            LatencySplit.Wait wait = split.waits().get(i);
            switch (wait.party()) {
                case TARGET -> sum.target += wait.nanos();
                case INITIATOR -> sum.initiator += wait.nanos();
                case NETWORK -> {
                    switch (wait.reason()) {
                        case TRANSFER, QUEUE -> sum.transfer += wait.nanos();
                        case RECOVERY, UNANSWERED -> sum.recovery += wait.nanos();
                        default -> sum.roundTrips += wait.nanos();
                    }
                }
            }
        }
    }

    /** For the kind of command that took longest in all; null if there were too few. */
    @Nullable
    Note summary(Pace pace) {
        Map.Entry<String, Sum> longest = byName.entrySet().stream()
                .filter(entry -> entry.getValue().frames.count()
                                >= (entry.getValue().purpose == CommandPurpose.QUERY ? FEWEST_OTHERS : FEWEST_COMMANDS)
                        && entry.getValue().all() > 0)
                .max(Comparator.comparingLong(entry -> entry.getValue().all()))
                .orElse(null);
        if (longest == null) {
            return null;
        }
        Sum sum = longest.getValue();
        Sentence words = Sentence.of("the median {command} from {initiator} to {target} takes {latency}")
                .text(longest.getKey())
                .host(pace.from)
                .host(pace.to)
                .nanos(sum.latencies.snapshot().median());
        double all = (double) sum.all();
        String advice = ChangeRule.TIME_SPENT.advice();
        if (sum.target >= MOST * all) {
            words = words.and(", and {target_share} of the time is spent in the target")
                    .share(sum.target / all);
            advice = "To make it faster, look at the target's disk or back end. The network adds little.";
        } else if (sum.initiator >= MOST * all) {
            words = words.and(", and {initiator_share} of the time is spent in the initiator")
                    .share(sum.initiator / all);
            advice =
                    "To make it faster, look at the initiator's load, and at how soon it answers READs and posts receives.";
        } else if (sum.network() >= MOST * all) {
            words = words.and(", and {network_share} of the time is spent on the network, mostly ")
                    .share(sum.network() / all)
                    .and(onTheNetwork(sum));
            advice = sum.transfer > sum.roundTrips
                    ? "To make it faster, look for the slowest link or a shaper on the path."
                    : "To make it faster, shorten the path or its queues, or keep more commands outstanding.";
        } else {
            words = words.and("; {target_share} of the time is spent in the target and {network_share} on the network")
                    .share(sum.target / all)
                    .share(sum.network() / all);
        }
        if (!sum.purpose.movesData()) {
            words = words.and("; the {count} of them take {share} of all commands' time")
                    .number(sum.frames.count())
                    .share(all
                            / (double)
                                    byName.values().stream().mapToLong(Sum::all).sum());
        }
        if (!sum.files.isEmpty()
                && sum.files.size() < MOST_FILES
                && sum.frames.count() >= (long) FEWEST_OTHERS * sum.files.size()) {
            words = words.and(", and ask about only {files} again and again").count(sum.files.size(), "file");
            advice = "See whether the client's caches of attributes and names are switched off.";
        }
        Load.Reading whole = load.whole();
        return new Note(
                Observation.of(sum.frames).on(pace.connection).between(pace.from, pace.to),
                new Claim(ChangeRule.TIME_SPENT, Severity.INFO, words)
                        .advice(advice + " Over the commands that were timed, the rate was "
                                + Words.rate(Math.round(whole.bitsPerSecond())) + ", with "
                                + Throughput.outstanding(whole, "command") + ".")
                        .times(sum.frames.count()),
                whole.busyNanos());
    }

    private static Sentence onTheNetwork(Sum sum) {
        if (sum.recovery > Math.max(sum.transfer, sum.roundTrips)) {
            return Sentence.of("to send lost packets again");
        }
        Load.Reading moved = sum.load.whole();
        double transferring = (double) moved.busyNanos() * (double) sum.transfer / (double) sum.all();
        return sum.roundTrips >= sum.transfer
                ? Sentence.of("in round trips")
                : Sentence.of("to move the data, at about {rate}")
                        .rate(8e9 * (double) moved.bytes() / Math.max(1, transferring));
    }
}
