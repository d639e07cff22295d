package org.rdmascope.diagnosis.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.flows.Burst;
import org.rdmascope.model.Address;

/** The steps that a set of hosts take together, as they show when each host's data is cut at silences of one length. */
final class Steps {
    static final int FEWEST_HOSTS = 3;
    static final int FEWEST_STEPS = 4;

    /** A host is late in a step by this much or more, and by this many times the spread among the others. */
    private static final long LATE_NANOS = 100_000;

    private static final int LATE_SPREADS = 8;

    /** A straggler is late in this share of the steps. */
    private static final double LATE_STEPS = 0.75;

    /** {@code lateness} and {@code stepNanos} are medians. */
    record Straggler(Address host, int others, int steps, List<Long> lateFrames, long lateness, long stepNanos) {}

    private final List<List<Burst>> hosts;

    /** For each step, when a quarter and when half of the hosts had started it. */
    private final long[] early;

    private final long[] usual;

    private Steps(List<List<Burst>> hosts, List<List<Burst>> inStep, int count) {
        this.hosts = hosts;
        early = new long[count];
        usual = new long[count];
        long[] starts = new long[inStep.size()];
        for (int step = 0; step < count; step++) {
            for (int host = 0; host < starts.length; host++) {
                starts[host] = inStep.get(host).get(step).start().time();
            }
            Arrays.sort(starts);
            early[step] = starts[(starts.length - 1) / 4];
            usual[step] = starts[(starts.length - 1) / 2];
        }
    }

    /** Null unless most of the hosts send the same number of times. */
    static @Nullable Steps of(List<List<Burst>> bursts, long silence) {
        long middle = median(bursts.stream()
                .mapToLong(host -> host.get(host.size() / 2).start().time()));
        List<List<Burst>> joined = bursts.stream()
                .filter(host -> host.get(0).start().time() <= middle
                        && host.get(host.size() - 1).end() >= middle)
                .map(host -> joined(host, silence))
                .toList();
        int count = (int) median(joined.stream().mapToLong(List::size));
        List<List<Burst>> inStep =
                joined.stream().filter(host -> host.size() == count).toList();
        List<List<Burst>> members = joined.stream()
                .filter(host -> Math.abs(host.size() - count) <= Math.max(1, count / 10))
                .toList();
        return count < FEWEST_STEPS
                        || members.size() < FEWEST_HOSTS
                        || inStep.size() < 2
                        || 2 * inStep.size() < members.size()
                ? null
                : new Steps(members, inStep, count);
    }

    private static List<Burst> joined(List<Burst> bursts, long silence) {
        List<Burst> joined = new ArrayList<>();
        for (Burst burst : bursts) {
            Burst before = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (before == null || burst.start().time() - before.end() >= silence) {
                joined.add(burst);
            } else {
                joined.set(
                        joined.size() - 1,
                        new Burst(
                                before.host(),
                                before.firstReceiver(),
                                before.start(),
                                burst.end(),
                                before.bytes() + burst.bytes()));
            }
        }
        return joined;
    }

    private static long median(LongStream values) {
        long[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }

    List<Straggler> stragglers() {
        long usualBytes = median(hosts.stream().mapToLong(Steps::bytesPerStep));
        long stepNanos = median(IntStream.range(1, usual.length).mapToLong(step -> usual[step] - usual[step - 1]));
        List<Straggler> found = new ArrayList<>();
        for (List<Burst> host : hosts) {
            long bytes = bytesPerStep(host);
            Straggler late = 2 * bytes >= usualBytes && bytes <= 2 * usualBytes ? lateness(host, stepNanos) : null;
            if (late != null && !servesTheOthers(late.host) && othersKeepStep(late)) {
                found.add(late);
            }
        }
        // Where many are late, the hosts take turns.
        return found.size() * FEWEST_HOSTS <= hosts.size() ? found : List.of();
    }

    private static long bytesPerStep(List<Burst> host) {
        return median(host.stream().mapToLong(Burst::bytes));
    }

    /** Unrelated hosts may have one rhythm by chance, but then do not start together. Two that answer each other always do. */
    private boolean othersKeepStep(Straggler late) {
        List<Burst> punctual = hosts.stream()
                .filter(host -> median(IntStream.range(0, Math.min(host.size(), usual.length))
                                .mapToLong(
                                        step -> Math.abs(host.get(step).start().time() - usual[step])))
                        <= late.lateness / 4)
                .map(host -> host.get(0))
                .toList();
        return 2 * punctual.size() >= hosts.size()
                && (punctual.size() >= FEWEST_HOSTS
                        || (punctual.size() == 2
                                && punctual.stream()
                                        .anyMatch(burst -> burst.firstReceiver().equals(late.host))));
    }

    /** A host that all others send to comes after them by design. */
    private boolean servesTheOthers(Address server) {
        return hosts.stream()
                .map(host -> host.get(0))
                .allMatch(burst ->
                        burst.host().equals(server) || burst.firstReceiver().equals(server));
    }

    private @Nullable Straggler lateness(List<Burst> host, long stepNanos) {
        List<Long> frames = new ArrayList<>();
        LongStream.Builder delays = LongStream.builder();
        int next = 0;
        for (int step = 0; step < usual.length; step++) {
            while (next < host.size() - 1 && host.get(next).end() < early[step]) {
                next++;
            }
            Burst burst = host.get(next);
            long delay = burst.start().time() - usual[step];
            boolean othersWait = step == usual.length - 1 || burst.end() < early[step + 1];
            if (othersWait && delay >= Math.max(LATE_NANOS, LATE_SPREADS * (usual[step] - early[step]))) {
                frames.add(burst.start().frame());
                delays.add(delay);
            }
        }
        if (frames.size() < LATE_STEPS * usual.length) {
            return null;
        }
        long lateness = median(delays.build());
        // Almost a whole step late looks the same as a little early, except in who began.
        boolean leads = host.get(0).start().time() < early[0] && 2 * lateness > stepNanos;
        return leads
                ? null
                : new Straggler(host.get(0).host(), hosts.size() - 1, usual.length, frames, lateness, stepNanos);
    }
}
