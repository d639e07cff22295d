package org.rdmascope.analysis.commands;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.analysis.Conclusions;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.analysis.sessions.Membership;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.LatencySplit;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Review;
import org.rdmascope.wire.gen.Fields;

/**
 * The open commands of one connection, matched to their completions by sender and tag. A completed command is published
 * once the fate of its completion is known.
 */
final class CommandTracker {
    /** At a review, of each side's commands. Those behind them tell nothing new. */
    private static final int MOST_REVIEWED = 16;

    private final Connection connection;
    private final Side initiator;
    private final Analysis analysis;
    private final Conclusions conclusions;
    private final KeyTracker keys;
    private final ContentCollector collector;
    private final Budget budget;
    private final DelayMeter path;
    private final Membership membership;
    private final Sides<Map<Long, Trail>> open = new Sides<>(new LinkedHashMap<>(), new LinkedHashMap<>());

    /** By the sender of the message whose acknowledgment they wait for, in its order. */
    private final Sides<Deque<Trail>> unacknowledged = new Sides<>(new ArrayDeque<>(2), new ArrayDeque<>(2));

    private final Sides<Deque<Trail>> completed = new Sides<>(new ArrayDeque<>(2), new ArrayDeque<>(2));

    /** Those open commands that are no load: housekeeping, and those that wait for an event. */
    private int idle;

    private long lastResponseEnded;

    /** Most lookups are for the same command as the last. Null once that has ended. */
    private @Nullable Trail recent;

    CommandTracker(
            Connection connection,
            ProtocolChoice choice,
            Analysis analysis,
            Conclusions conclusions,
            KeyTracker keys,
            ContentCollector collector) {
        this.connection = connection;
        this.analysis = analysis;
        this.conclusions = conclusions;
        this.keys = keys;
        this.collector = collector;
        initiator = choice.initiator();
        budget = analysis.budgets().commands;
        path = analysis.shared().paths.open(connection);
        membership = analysis.shared()
                .sessions
                .join(connection, choice.protocol().name(), initiator, this::judgedOpenCommands);
    }

    Membership membership() {
        return membership;
    }

    void begin(Command command, Operation send) {
        Map<Long, Trail> table = open.of(command.from);
        Trail sameTag = table.get(command.tag);
        if (sameTag != null) {
            // An initiator may use the tag again as soon as it has given the command up.
            boolean givenUp = sameTag.command.abortRequest != null;
            if (!givenUp) {
                connection.end(command.from.peer()).holes().account(sameTag.command.sent.frame(), command.sent.time());
            }
            end(sameTag, givenUp ? CommandOutcome.ABORTED : CommandOutcome.UNKNOWN, command.sent);
        } else if (budget.isExceeded() && !table.isEmpty()) {
            budget.reachedAt(connection);
            end(table.values().iterator().next(), CommandOutcome.UNKNOWN, command.sent);
        }
        Trail trail = new Trail(command, send);
        table.put(command.tag, trail);
        recent = trail;
        unacknowledged.of(command.from).add(trail);
        budget.take(1);
        idle += command.isHousekeeping() ? 1 : 0;
        countChanged(command.sent.time());
    }

    @Nullable
    Command find(Side sender, long tag) {
        Trail trail = trailOf(sender, tag);
        return trail == null ? null : trail.command;
    }

    private @Nullable Trail trailOf(Side sender, long tag) {
        if (recent == null || recent.command.tag != tag || recent.command.from != sender) {
            recent = open.of(sender).get(tag);
        }
        return recent;
    }

    private @Nullable Trail trailOf(Command command) {
        Trail trail = trailOf(command.from, command.tag);
        return trail != null && trail.command == command ? trail : null;
    }

    /** Of both sides. */
    List<Command> openCommands() {
        List<Command> commands = new ArrayList<>();
        open.active().values().forEach(trail -> commands.add(trail.command));
        open.passive().values().forEach(trail -> commands.add(trail.command));
        return commands;
    }

    /** The same, each with what the capture's holes say of it. */
    private List<Command> judgedOpenCommands() {
        for (Side side : Side.values()) {
            if (!open.of(side).isEmpty()) {
                MissedCompletions.judge(
                        connection,
                        side,
                        open.of(side).values().stream()
                                .map(trail -> trail.command)
                                .toList());
            }
        }
        return openCommands();
    }

    void advertise(Command command, Buffer buffer) {
        command.buffers.add(buffer);
        Trail trail = keys.advertise(command, buffer) ? trailOf(command) : null;
        if (trail != null) {
            trail.freshKeys.add(buffer.key());
        }
        command.sharesKey |= trail == null;
    }

    void continued(Command command, Operation send) {
        Trail trail = trailOf(command);
        if (trail != null) {
            trail.add(new Trail.Piece(send, null, send.firstTime));
        }
    }

    void accessed(Command command, Operation access, KeyTracker.@Nullable Sink sink) {
        command.rdmaOperations++;
        if (command.data != null) {
            command.data.access(access);
        }
        command.sharesBytes |= command.rdmaOperations > 1 && keys.isOfferedTwice(access);
        if (command.dataStart == null) {
            command.dataStart = new Moment(access.firstFrame, access.firstTime);
        }
        Trail trail = trailOf(command);
        if (trail != null) {
            trail.add(new Trail.Piece(access, sink, path.queuedSince(access, command.id)));
        }
    }

    void responseBegan(Command command, Operation read) {
        Trail trail = trailOf(command);
        for (int i = trail == null ? -1 : trail.pieces.size() - 1; trail != null && i >= 0; i--) {
            Trail.Piece piece = trail.pieces.get(i);
            if (piece.message == read) {
                piece.responseBegan = read.dataEndTime;
                piece.responseFreeSince = lastResponseEnded;
                return;
            }
        }
    }

    void transferred(@Nullable Command command, Operation access) {
        lastResponseEnded = access.kind == OperationKind.READ ? access.dataEndTime : lastResponseEnded;
        Trail trail = command == null ? null : trailOf(command);
        if (trail != null) {
            trail.command.rdmaBytes += access.length == Operation.NONE ? access.bytesSeen : access.length;
            trail.command.dataEnd = new Moment(access.dataEndFrame, access.dataEndTime);
            trail.transferred(access);
        }
    }

    void complete(Command command, Operation response) {
        Trail trail = trailOf(command);
        if (trail != null) {
            trail.completion = response;
            // A missing PSN may be a transfer as well as a Send. In a stream, the Sends are numbered by themselves.
            if (connection.hasGaps
                    && !connection.transport.isByteStream()
                    && command.lacksData()
                    && Objects.requireNonNull(command.status).succeeded()) {
                connection.end(response.from).holes().account(command.sent.frame(), Long.MIN_VALUE);
            }
            end(trail, CommandOutcome.COMPLETED, Objects.requireNonNull(command.completed));
            Breached breach = Objects.requireNonNull(command.status).succeeded() ? DataCoverage.of(trail) : null;
            if (breach != null) {
                analysis.context().events().publish(breach);
            }
        }
    }

    void aborted(Command request, Moment at) {
        for (Trail trail : new ArrayList<>(open.of(request.from).values())) {
            if (trail.command.abortRequest == request || trail.command.lastAbortRequest == request) {
                end(trail, CommandOutcome.ABORTED, at);
            }
        }
    }

    private void end(Trail trail, CommandOutcome outcome, Moment at) {
        Command command = trail.command;
        open.of(command.from).remove(command.tag);
        recent = null;
        budget.release(1);
        idle -= command.mayStayOpen || command.isHousekeeping() ? 1 : 0;
        describe(trail, outcome, at);

        // A completion that was recorded before its command says nothing of what came after the advertisement.
        keys.release(command, command.latency().isPresent() ? at : null);
        collector.release(command);
        membership.ended(command);
        countChanged(Math.max(at.time(), command.sent.time()));
        if (trail.completion == null) {
            publish(trail);
        } else {
            completed.of(command.from.peer()).add(trail);
        }
    }

    private void describe(Trail trail, CommandOutcome outcome, Moment at) {
        Command command = trail.command;
        long sent = command.sent.frame();
        command.outcome = outcome;
        command.ended = at;
        command.waitedInSilence = connection.silenceEndFrame > sent
                && connection.lastResentFrame < sent
                && command.waited() - connection.silenceNanos < Command.STALL_NANOS;
        RoundTrip toServer = path.roundTripTo(command.from.peer());
        trail.toServer = toServer.nanos();
        trail.toServerIsMeasured = toServer.isMeasured();
        trail.toSender = measured(path.roundTripTo(command.from));
    }

    /** Within a review: tells of the commands that have waited for long, as if the capture ended now. */
    void tellSoFar(long now) {
        long old = now - Review.INTERVAL_NANOS;
        for (Side side : Side.values()) {
            completed.of(side).stream()
                    .takeWhile(trail -> trail.command.ended.time() <= old)
                    .limit(MOST_REVIEWED)
                    .forEach(this::tell);
        }
        if (openCommands().stream().noneMatch(command -> command.isDue() && command.sent.time() <= old)) {
            return;
        }
        judgedOpenCommands().stream()
                .filter(command ->
                        command.isDue() && command.sent.time() <= old && command.absence != Command.Absence.MISSED)
                .limit(MOST_REVIEWED)
                .map(command -> Objects.requireNonNull(trailOf(command)))
                .forEach(trail -> {
                    describe(trail, outcomeOfOpen(), endOfOpen(now));
                    membership.testify(trail.command);
                    tell(trail);
                });
    }

    void glance(Glance glance) {
        for (Side side : Side.values()) {
            completed.of(side).forEach(trail -> show(trail, glance));
            for (Trail trail : open.of(side).values()) {
                if (!glance.isNews(connection.lastFrame) && !glance.hasGrown(trail.command.sent.time())) {
                    continue;
                }
                CommandOutcome outcome = trail.command.outcome;
                Moment ended = trail.command.ended;
                boolean inSilence = trail.command.waitedInSilence;
                describe(trail, outcomeOfOpen(), endOfOpen(Math.max(glance.now(), connection.lastTime)));
                show(trail, glance);
                trail.command.outcome = outcome;
                trail.command.ended = ended;
                trail.command.waitedInSilence = inSilence;
            }
        }
    }

    private void show(Trail trail, Glance glance) {
        Command command = trail.command;
        if (!command.isHousekeeping()) {
            glance.into()
                    .publish(command.result(
                            LatencySplitter.of(trail, path, initiator), CommandSteps.of(trail), trail.frames()));
        }
    }

    private void tell(Trail trail) {
        trail.command.split = LatencySplitter.of(trail, path, initiator);
        analysis.context().reviews().publish(trail.command);
    }

    private CommandOutcome outcomeOfOpen() {
        return connection.ending != null || connection.state == ConnectionState.FAILED
                ? CommandOutcome.CUT_OFF
                : CommandOutcome.OPEN;
    }

    private Moment endOfOpen(long watchedUntil) {
        return connection.ending != null
                ? connection.ending.at()
                : new Moment(
                        connection.lastFrame,
                        outcomeOfOpen() == CommandOutcome.CUT_OFF ? connection.lastTime : watchedUntil);
    }

    private static long measured(RoundTrip roundTrip) {
        return roundTrip.isMeasured() ? roundTrip.nanos() : RoundTrip.UNKNOWN;
    }

    /** The fate of a message is known, and so that of the Sends before it. */
    void finished(Operation message) {
        DelayMeter.Acknowledgment acknowledgment = path.finished(message);
        if (message.kind != OperationKind.SEND) {
            return;
        }
        Deque<Trail> sent = unacknowledged.of(message.from);
        while (!sent.isEmpty() && isReached(sent.element().send, message)) {
            Trail trail = sent.remove();
            trail.acknowledgment = trail.send == message ? acknowledgment : null;
        }
        Deque<Trail> answered = completed.of(message.from);
        while (!answered.isEmpty() && isReached(Objects.requireNonNull(answered.element().completion), message)) {
            publish(answered.remove());
        }
    }

    private static boolean isReached(Operation awaited, Operation finished) {
        return awaited == finished || awaited.firstFrame < finished.firstFrame;
    }

    private void publish(Trail trail) {
        Command command = trail.command;
        if (command.outcome == CommandOutcome.COMPLETED && trail.isUndelivered()) {
            command.outcome = CommandOutcome.UNDELIVERED;
        }
        if (trail.toSender == RoundTrip.UNKNOWN) {
            trail.toSender = measured(path.roundTripTo(command.from));
        }
        command.split = split(trail);
        if (command.isHousekeeping()) {
            analysis.context().events().publish(new Housekeeping(command));
            return;
        }

        FrameNotes notes = analysis.notes();
        if (notes.isRecording()) {
            trail.frames().forEach(frame -> notes.at(frame).addNumber(Fields.RDMA_IO_ID, command.id));
            if (command.split != null && notes.at(command.sent.frame()).isRecording()) {
                notes.at(command.sent.frame()).addText(Fields.RDMA_IO_WAITS, WaitsInWords.of(command, command.split));
            }
        }
        conclusions.command(command, () -> command.result(command.split, CommandSteps.of(trail), trail.frames()));
        if (command.data != null) {
            command.data.frames = trail.frames();
            analysis.context().events().publish(command.data);
        }
    }

    /** A stall dwarfs whatever an excerpt leaves out. A shorter wait is told by the excerpt, or not at all. */
    private @Nullable LatencySplit split(Trail trail) {
        Command command = trail.command;
        Map<Long, List<String>> told = connection.waitsOfWholeCapture;
        for (String line : told == null ? List.<String>of() : told.getOrDefault(command.sent.frame(), List.of())) {
            LatencySplit split = WaitsInWords.read(line, command);
            if (split != null) {
                return split;
            }
        }
        return told != null && connection.hasGaps && !command.hasStalled()
                ? null
                : LatencySplitter.of(trail, path, initiator);
    }

    void awaitsEvent(Command command) {
        if (!command.mayStayOpen) {
            command.mayStayOpen = true;
            idle++;
            countChanged(connection.lastTime);
        }
    }

    int outstanding(Side sender) {
        return open.of(sender).size();
    }

    private void countChanged(long time) {
        conclusions.commandsOutstanding(
                time, open.active().size() + open.passive().size() - idle);
    }

    /** The protocol was a wrong guess. */
    void discard() {
        membership.leave();
        analysis.shared().paths.close(connection);
    }

    void close() {
        membership.closed();
        for (Side side : Side.values()) {
            completed.of(side).forEach(this::publish);
        }
        Moment at = endOfOpen(analysis.shared().watchedUntil(connection));
        for (Command command : judgedOpenCommands()) {
            end(Objects.requireNonNull(trailOf(command)), outcomeOfOpen(), at);
        }

        analysis.shared().paths.close(connection);
    }
}
