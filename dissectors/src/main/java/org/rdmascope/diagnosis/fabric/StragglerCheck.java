package org.rdmascope.diagnosis.fabric;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rdmascope.analysis.flows.Burst;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.FabricRule;
import org.rdmascope.transport.event.Review;
import org.rdmascope.transport.event.Tick;

/** Finds a host that starts each step of a collective late. */
final class StragglerCheck implements Check {
    /** More bursts than this are judged in batches. */
    private static final int MAX_BURSTS = 65_536;

    /** Being late by less than this share of a step is only mentioned. */
    private static final double COSTLY_SHARE = 0.05;

    /** The silence between steps is not known, so each power of two up to this is tried. */
    private static final long LONGEST_SILENCE = 10_000_000_000L;

    private final Ledger ledger;
    private final Map<Address, List<Burst>> bursts = new LinkedHashMap<>();
    private final Ledger.Tally tally;
    private int count;
    private long lastEnd;

    /** The count when they last showed no straggler, or 0. */
    private int clearAt;

    StragglerCheck(Ledger ledger) {
        this.ledger = ledger;
        tally = ledger.follow(this::review);
    }

    @Override
    public void watch(Bus events) {
        events.on(Burst.class, this::add)
                .on(Tick.class, tick -> {
                    if (count > 0 && tick.now() - lastEnd > 2 * LONGEST_SILENCE) {
                        judge();
                    }
                })
                .on(CaptureEnded.class, ended -> judge());
    }

    private void add(Burst burst) {
        bursts.computeIfAbsent(burst.host(), unused -> new ArrayList<>()).add(burst);
        lastEnd = burst.end();
        tally.changed();
        if (++count == MAX_BURSTS) {
            judge();
        }
    }

    private void judge() {
        tell();
        bursts.clear();
        count = 0;
        clearAt = 0;
        tally.changed();
    }

    /** A straggler is late in most steps, so a few more cannot make one. */
    private void review() {
        if (count >= clearAt + clearAt / 4 || ledger.now() - lastEnd >= Review.INTERVAL_NANOS) {
            clearAt = count;
            tell();
        }
    }

    private void tell() {
        Map<Address, List<Burst>> stepping = new LinkedHashMap<>(bursts);
        stepping.values().removeIf(host -> host.size() < Steps.FEWEST_STEPS);
        if (stepping.size() >= Steps.FEWEST_HOSTS) {
            jobs(stepping).forEach(this::judge);
        }
    }

    /** Hosts that exchange data, if only through others, run one job. Lone pairs are pooled, as a pairwise exchange. */
    private static Collection<List<List<Burst>>> jobs(Map<Address, List<Burst>> bursts) {
        Map<Address, Address> joinedTo = new HashMap<>();
        for (List<Burst> host : bursts.values()) {
            for (Burst burst : host) {
                Address one = root(joinedTo, burst.host());
                Address other = root(joinedTo, burst.firstReceiver());
                if (!one.equals(other)) {
                    joinedTo.put(one, other);
                }
            }
        }
        Map<Address, List<List<Burst>>> connected = new LinkedHashMap<>();
        bursts.forEach((host, own) -> connected
                .computeIfAbsent(root(joinedTo, host), unused -> new ArrayList<>())
                .add(own));
        List<List<List<Burst>>> jobs = new ArrayList<>();
        List<List<Burst>> pairs = new ArrayList<>();
        for (List<List<Burst>> job : connected.values()) {
            if (job.size() >= Steps.FEWEST_HOSTS) {
                jobs.add(job);
            } else {
                pairs.addAll(job);
            }
        }
        jobs.add(pairs);
        return jobs;
    }

    private static Address root(Map<Address, Address> joinedTo, Address host) {
        Address root = host;
        for (Address next = joinedTo.get(root); next != null; next = joinedTo.get(root)) {
            root = next;
        }
        if (!root.equals(host)) {
            joinedTo.put(host, root);
        }
        return root;
    }

    private void judge(List<List<Burst>> job) {
        for (long silence = Burst.SILENCE;
                job.size() >= Steps.FEWEST_HOSTS && silence <= LONGEST_SILENCE;
                silence *= 2) {
            Steps steps = Steps.of(job, silence);
            List<Steps.Straggler> stragglers = steps == null ? List.of() : steps.stragglers();
            if (!stragglers.isEmpty()) {
                stragglers.forEach(this::report);
                return;
            }
        }
    }

    private void report(Steps.Straggler late) {
        clearAt = 0;
        boolean costly = (double) late.lateness() >= COSTLY_SHARE * (double) late.stepNanos();
        Sentence words = Sentence.of(
                        "{host} starts {late} of {steps} late, {lateness} after {others}; a step takes {step}")
                .host(late.host())
                .number(late.lateFrames().size())
                .count(late.steps(), "step")
                .nanos(late.lateness())
                .count(late.others(), "other host")
                .nanos(late.stepNanos());
        List<Burst> own = Objects.requireNonNull(bursts.get(late.host()));
        ledger.settle(
                Observation.during(
                                own.get(0).start().time(),
                                own.get(own.size() - 1).end())
                        .frames(late.lateFrames()),
                new Claim(FabricRule.STRAGGLER, costly ? Severity.WARNING : Severity.INFO, words)
                        .variant(late.host().toString())
                        .times(late.lateFrames().size())
                        .likely());
    }
}
