package org.rdmascope.diagnosis.pace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.analysis.Requested;
import org.rdmascope.analysis.Standing;
import org.rdmascope.analysis.flows.FlowWindow;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.flow.HostRoute;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.PerConnection;
import org.rdmascope.transport.event.Review;
import org.rdmascope.transport.event.Tick;
import org.rdmascope.transport.event.WindowLimited;

/** Follows the pace between each two hosts. It reports steps as they come, and where the time went when the traffic ends. */
public final class PaceCheck implements Check {
    private static final int MOST_PACES = 8192;

    /** Of those that are summed up together, the ones that took most time. */
    private static final int MOST_SUMMED_UP = 3;

    private static final long SUMMARY_NANOS = TimeUnit.MINUTES.toNanos(10);

    /** A connection that is first seen this long into the capture began there. */
    private static final long QUIET_START_NANOS = 10_000_000;

    private final Ledger ledger;
    private final Ledger.Tally tally;
    private final Map<HostRoute, Pace> paces = new LinkedHashMap<>();
    private final PerConnection<Turns> byConnection = new PerConnection<>();
    private final List<Slowdown> lasting = new ArrayList<>();

    private long lastSearch;
    private long lastSummary;
    private boolean hasLeftHostsOut;

    public PaceCheck(Ledger ledger) {
        this.ledger = ledger;
        tally = ledger.follow(() -> lasting.forEach(this::settle));
    }

    @Override
    public void watch(Bus events) {
        events.on(Requested.class, event -> begun(event.operation()))
                .on(Operation.class, this::message)
                .on(Command.class, this::command)
                .on(
                        FlowWindow.class,
                        flow -> with(flow.from(), flow.to(), pace -> {
                            pace.throughput.window(flow);
                            pace.connection = flow.connection().id;
                        }))
                .on(Gap.class, this::gap)
                .on(WindowLimited.class, this::window)
                .on(Standing.class, this::standing)
                .on(Closed.class, closed -> byConnection.remove(closed.connection()))
                .on(Tick.class, tick -> tick(tick.now()))
                .on(CaptureEnded.class, ended -> {
                    search(true);
                    sumUp();
                });
    }

    /** What it could not watch, for the verdict. */
    public List<String> unchecked() {
        return hasLeftHostsOut
                ? List.of("a slowdown was looked for only between the first " + MOST_PACES / 2 + " pairs of hosts")
                : List.of();
    }

    private @Nullable Pace pace(Address from, Address to) {
        HostRoute key = new HostRoute(from, to);
        Pace pace = paces.get(key);
        if (pace == null && paces.size() < MOST_PACES) {
            pace = new Pace(from, to);
            paces.put(key, pace);
        }
        hasLeftHostsOut |= pace == null;
        return pace;
    }

    private void with(Address from, Address to, Consumer<Pace> action) {
        Pace pace = pace(from, to);
        if (pace != null) {
            action.accept(pace);
        }
    }

    private @Nullable Turns turnsOf(Connection connection) {

        Turns turns = byConnection.get(connection);
        if (turns == null) {
            Pace there = pace(connection.active.address, connection.passive.address);
            Pace back = pace(connection.passive.address, connection.active.address);
            if (there == null || back == null) {
                return null;
            }
            turns = new Turns(connection, new Sides<>(there, back));
            byConnection.put(connection, turns);
        }

        return turns;
    }

    private void begun(Operation message) {
        Turns turns = message.readyToReceive ? null : turnsOf(message.connection);
        if (turns != null && !turns.isStorage()) {
            turns.begun(message);
        }
    }

    private void message(Operation message) {
        boolean counts = message.status == OperationResult.Status.OK
                || (!message.connection.service.isReliable() && message.length != Operation.NONE);
        Turns turns = counts && !message.readyToReceive && !message.connection.hasCommands
                ? turnsOf(message.connection)
                : null;
        if (turns != null && !turns.isStorage()) {
            turns.message(message);
        }
    }

    private void command(Command command) {
        boolean counts = command.split != null
                && command.status != null
                && command.status.succeeded()
                && command.isDue()
                && command.purpose != CommandPurpose.KEEP_ALIVE
                && !command.hasStalled();
        Turns turns = counts ? turnsOf(command.connection) : null;
        if (turns != null && turns.isStorage() && command.split != null) {
            turns.paces.of(command.from).command(command, command.split);
        }
    }

    private void gap(Gap gap) {
        if ((gap.cause() == Gap.Cause.ACKNOWLEDGED || gap.cause() == Gap.Cause.UNPROVEN) && !ledger.isLeftOut(gap)) {
            with(
                    gap.connection().end(gap.sender()).address,
                    gap.connection().end(gap.sender().peer()).address,
                    pace -> pace.throughput.gap(gap));
        }
    }

    private void window(WindowLimited window) {
        Turns turns = byConnection.get(window.connection());
        if (turns != null && window.isOften()) {
            turns.paces.of(window.sender()).throughput.statedLimit =
                    Sentence.of("the receiver's TCP window of {window}").size(window.largest());
        }
    }

    private void standing(Standing standing) {
        Connection connection = standing.connection();
        Turns turns = connection.hasCommands ? turnsOf(connection) : byConnection.get(connection);
        if (turns == null || turns.isStorage()) {
            return;
        }

        for (Side reader : Side.values()) {
            ReadUsage reads = standing.result().reads().of(reader);
            if (reads.verdict() == ReadUsage.Verdict.LIMITED_BY_DEPTH) {
                turns.paces.of(reader).throughput.statedLimit = Sentence.of("its read depth of {depth}")
                        .number(reads.limit().agreed());
            }
        }
        Note stopped = turns.stopped(
                ledger,
                connection.setup != Setup.INFERRED || ledger.sinceStart(connection.start.time()) > QUIET_START_NANOS);
        if (stopped != null) {
            ledger.settle(stopped.observed(), stopped.claim().inHeadline(stopped.nanos()));
        }
    }

    private void tick(long now) {
        lastSummary = lastSummary == 0 ? now : lastSummary;
        if (now - lastSearch >= Review.INTERVAL_NANOS / 2) {
            search(false);
            lastSearch = now;
        }
        if (now - lastSummary >= SUMMARY_NANOS) {
            sumUp();
            Set<Pace> inUse = byConnection
                    .values()
                    .flatMap(turns -> Stream.of(turns.paces.active(), turns.paces.passive()))
                    .collect(Collectors.toSet());
            paces.values().removeIf(pace -> !inUse.contains(pace) && now - pace.lastTime >= SUMMARY_NANOS);
            lastSummary = now;
        }
    }

    private void search(boolean isEnd) {
        boolean hadAny = !lasting.isEmpty();
        lasting.clear();
        for (Pace pace : paces.values()) {
            boolean isStill = ledger.now() - pace.lastTime >= Review.QUIET_NANOS;
            if (pace.searchedUntil == pace.lastTime) {
                continue;
            }
            pace.searchedUntil = isStill ? pace.lastTime : pace.searchedUntil;
            pace.spikes.tell(ledger);
            List<Slowdown> found = new ArrayList<>(0);
            for (Pace.Series series : pace.series) {
                for (Level.Step step = series.level().step(isEnd || isStill);
                        step != null;
                        step = step.isOver() ? series.level().step(isEnd || isStill) : null) {
                    found.add(new Slowdown(pace, series, step));
                }
            }
            found.stream()
                    .filter(slowdown -> slowdown.isWorthTelling() && !isToldBetter(slowdown))
                    .forEach(slowdown -> {
                        pace.told(slowdown);
                        if (slowdown.step().isFinal()) {
                            settle(slowdown);
                        } else {
                            lasting.add(slowdown);
                        }
                    });
        }
        if (hadAny || !lasting.isEmpty()) {
            tally.changed();
        }
    }

    private void settle(Slowdown slowdown) {
        ledger.settle(slowdown.observed(), slowdown.claim(ledger));
    }

    /** A lower rate is no news beside a longer time for each message or turn. */
    private boolean isToldBetter(Slowdown slowdown) {
        Pace pace = slowdown.pace();
        return slowdown.series().work().measure() == Work.Measure.RATE
                && Stream.of(pace, paces.get(new HostRoute(pace.to, pace.from)))
                        .anyMatch(either -> either != null
                                && (either.throughput.takesTurns()
                                        || either.lastSlowdown.overlaps(
                                                slowdown.step().span())));
    }

    private void sumUp() {
        List<Note> summaries = new ArrayList<>();
        for (Pace pace : paces.values()) {
            Pace back = paces.get(new HostRoute(pace.to, pace.from));
            boolean isLesser = back != null
                    && (back.hasCommands
                            || back.throughput.bytes() > pace.throughput.bytes()
                            || (back.throughput.bytes() == pace.throughput.bytes()
                                    && back.from.compareTo(pace.from) < 0));
            Note summary = pace.hasCommands
                    ? pace.shares.summary(pace)
                    : isLesser ? null : pace.throughput.summary(pace, back == null ? null : back.throughput);
            if (summary != null) {
                summaries.add(summary);
            }
        }
        paces.values().forEach(pace -> {
            pace.shares = new TimeShares();
            pace.throughput = new Throughput();
        });
        summaries.stream()
                .sorted(Comparator.comparingLong(Note::nanos).reversed())
                .limit(MOST_SUMMED_UP)
                // A change is better news than a steady state of about the same length.
                .forEach(summary ->
                        ledger.settle(summary.observed(), summary.claim().inHeadline(summary.nanos() / 4)));
    }
}
