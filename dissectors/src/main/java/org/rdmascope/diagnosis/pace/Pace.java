package org.rdmascope.diagnosis.pace;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** The pace of what one host asks of another, over all their connections. */
final class Pace {
    static final int MEBIBYTE = 1 << 20;
    private static final int MOST_LEVELS = 24;

    /** A rate is taken over this many messages, and no less than this long. */
    private static final int RATE_MESSAGES = 16;

    /** More samples than one in this time add nothing. */
    private static final long DENSEST_NANOS = 200_000;

    private static final long RATE_NANOS = 10_000_000;

    /** {@code size} is that of its first sample. */
    record Series(Work work, long size, Level level) {}

    final Address from;
    final Address to;
    final List<Series> series = new ArrayList<>(2);
    final Spikes spikes = new Spikes();
    Load load = new Load();
    TimeShares shares = new TimeShares();
    Throughput throughput = new Throughput();

    /** The latest that had work. */
    int connection;

    long lastTime;

    /** Whether its work is storage commands, whose messages then say nothing more. */
    boolean hasCommands;

    /** Whether its host answers the peer, which began their exchange. */
    boolean answers;

    long searchedUntil;
    TimeSpan lastSlowdown = TimeSpan.at(0);
    private long lastTimed;
    private long rateCount;
    private long rateBytes;
    private long rateStart;

    Pace(Address from, Address to) {
        this.from = from;
        this.to = to;
    }

    void becomeStorage() {
        if (!hasCommands) {
            hasCommands = true;
            load = new Load();
            series.clear();
        }
    }

    void command(Command command, LatencySplit split) {
        // The command's sender also waits for the way between itself and the capture point.
        long beyondTap = Objects.requireNonNullElse(split.initiatorRoundTrip(), 0L);
        long nanos = command.waited() + beyondTap;
        // A command that is cut short may be of any kind and size.
        if (!command.connection.end(command.from).holes().wasCutSince(command.sent.frame())) {
            Level.Point point = sample(
                    Work.Measure.COMMAND,
                    command.name,
                    command.purpose.movesData() ? command.length : 0,
                    command.sent.frame(),
                    command.sent.time(),
                    command.ended.time(),
                    nanos,
                    split.nanos(LatencySplit.Party.TARGET),
                    split.nanos(LatencySplit.Party.NETWORK) + beyondTap,
                    command.connection.lastResentFrame > command.sent.frame());
            if (point != null) {
                point.toSender += beyondTap;
                point.toPeer += Objects.requireNonNullElse(split.targetRoundTrip(), 0L);
            }
        }
        load.add(command.sent.time(), command.ended.time(), command.bytesMoved());
        if (command.purpose != CommandPurpose.LOGIN && command.purpose != CommandPurpose.LOGOUT) {
            shares.add(command, split, beyondTap);
        }
        worked(command.connection, command.ended.time());
    }

    boolean wantsSample(long now) {
        boolean isDue = !hasCommands && now - lastTimed >= DENSEST_NANOS;
        lastTimed = isDue ? now : lastTimed;
        return isDue;
    }

    /** One whose answer came for its own sake, and not together with a later one's. */
    void timed(Operation message) {
        long transfer = message.kind.needsResponse() ? 0 : message.dataEndTime - message.firstTime;
        long nanos = message.lastTime - message.firstTime;

        sample(
                Work.Measure.MESSAGE,
                message.kind.name(),
                message.length,
                message.firstFrame,
                message.firstTime,
                message.lastTime,
                nanos,
                transfer,
                nanos - transfer,
                message.connection.lastResentFrame > message.firstFrame);
    }

    void message(Operation message) {
        if (hasCommands) {
            return;
        }
        long bytes = message.bytesMoved();
        load.add(message.firstTime, message.lastTime, bytes);
        throughput.message(message);
        worked(message.connection, message.lastTime);
        rateStart = rateCount++ == 0 && rateStart == 0 ? message.firstTime : rateStart;
        rateBytes += bytes;
        if (rateCount >= RATE_MESSAGES && message.lastTime - rateStart >= RATE_NANOS && rateBytes > 0) {
            sample(
                    Work.Measure.RATE,
                    "",
                    0,
                    message.firstFrame,
                    rateStart,
                    message.lastTime,
                    Math.round((double) (message.lastTime - rateStart) * MEBIBYTE / (double) rateBytes),
                    0,
                    0,
                    false);
            rateStart = message.lastTime;
            rateCount = 0;
            rateBytes = 0;
        }
    }

    /** This host began to send {@code nanos} after its peer's message, which took {@code onTheWay} of that to be acknowledged. */
    void turn(Operation first, long nanos, long onTheWay) {
        sample(
                Work.Measure.TURN,
                "",
                0,
                first.firstFrame,
                first.firstTime - nanos,
                first.firstTime,
                nanos,
                onTheWay,
                nanos - onTheWay,
                false);
        throughput.turn(nanos, onTheWay);
    }

    private void worked(Connection on, long time) {
        connection = on.id;
        lastTime = Math.max(lastTime, time);
    }

    private Level.@Nullable Point sample(
            Work.Measure measure,
            String name,
            long size,
            long frame,
            long start,
            long end,
            long nanos,
            long firstPart,
            long secondPart,
            boolean wasSentAgain) {
        int sizeClass = Work.sizeClass(size);
        boolean mayBeSpike = size > 0 && !wasSentAgain;
        for (int i = 0; i <= series.size() && i < MOST_LEVELS; i++) {
            if (i == series.size()) {
                series.add(new Series(new Work(measure, name, sizeClass), size, new Level(load)));
            }
            Work work = series.get(i).work;
            if (work.sizeClass() == sizeClass
                    && work.measure() == measure
                    && work.name().equals(name)) {
                Level level = series.get(i).level;
                if (mayBeSpike && nanos >= Spikes.LEAST_NANOS && Spikes.isOne(nanos, level.usualNanos())) {
                    spikes.add(
                            this,
                            series.get(i),
                            new Moment(frame, start),
                            end,
                            level.usualNanos(),
                            firstPart,
                            secondPart);
                }
                return level.add(frame, start, end, nanos, firstPart, secondPart);
            }
        }
        // The kind that has been still for longest gives way to the next one that comes.
        series.remove(Collections.min(series, Comparator.comparingLong(one -> one.level.lastTime())));
        return null;
    }

    Observation observed(TimeSpan span) {
        return Observation.during(span).on(connection).between(from, to);
    }

    void told(Slowdown slowdown) {
        if (slowdown.series().work().measure() != Work.Measure.RATE) {
            lastSlowdown = slowdown.step().span();
        }
    }
}
