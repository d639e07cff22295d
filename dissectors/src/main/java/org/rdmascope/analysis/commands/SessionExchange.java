package org.rdmascope.analysis.commands;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.analysis.Conclusions;
import org.rdmascope.analysis.depth.DepthNegotiator;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.DataLayout;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.protocol.spi.Violation;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.wire.gen.Fields;

/** Takes what one connection's protocol session reports, and passes it on to the commands and the keys. */
final class SessionExchange implements Exchange {
    static final Sides<DepthNegotiator.Depths> NO_DEPTHS =
            new Sides<>(DepthNegotiator.Depths.NONE, DepthNegotiator.Depths.NONE);

    private static final int MAX_FACTS = 96;
    private static final int MAX_VIOLATIONS = 64;
    private static final int MAX_FACT_LENGTH = 256;

    private final Connection connection;
    private final ProtocolChoice choice;
    private final Analysis analysis;
    private final Conclusions conclusions;
    private final KeyTracker keys;
    private final ContentCollector collector;
    private final Bus.Channel<DataLayout> layouts;
    private final CommandTracker commands;
    private final EarlyCompletions early = new EarlyCompletions();

    /** For commands of the message in hand, which the session is still describing. */
    private final Deque<EarlyCompletions.Completion> alreadyCompleted = new ArrayDeque<>(0);

    private final List<Command> begun = new ArrayList<>(1);

    /** Their weight depends on whether their receiver takes them. */
    private final List<Violation> violations = new ArrayList<>(0);

    private final Map<String, Fact> facts = new LinkedHashMap<>();
    private Sides<DepthNegotiator.Depths> depths = NO_DEPTHS;

    /** The frame that ruled out Send with Invalidate, or 0. */
    private long invalidationRefusedIn;

    private @Nullable Operation lastCompletion;

    SessionExchange(
            Connection connection, ProtocolChoice choice, Analysis analysis, Conclusions conclusions, KeyTracker keys) {
        this.connection = connection;
        this.choice = choice;
        this.analysis = analysis;
        this.conclusions = conclusions;
        this.keys = keys;
        layouts = analysis.context().events().channel(DataLayout.class);
        collector = new ContentCollector(analysis.budgets().heldBytes);
        commands = new CommandTracker(connection, choice, analysis, conclusions, keys, collector);
    }

    ProtocolChoice choice() {
        return choice;
    }

    List<Fact> facts() {
        return List.copyOf(facts.values());
    }

    Sides<DepthNegotiator.Depths> statedDepths() {
        return depths;
    }

    ContentCollector collector() {
        return collector;
    }

    CommandTracker commands() {
        return commands;
    }

    void checkInvalidation(Operation send) {
        commands.membership().sawInvalidation();
        if (invalidationRefusedIn != 0) {
            report(new Anomaly(
                    Anomaly.Kind.INVALIDATION_NOT_AGREED,
                    send.from,
                    List.of(invalidationRefusedIn, send.dataEndFrame),
                    "key " + Hex.key(send.invalidates),
                    0));
        }
    }

    /** The session has read this message. Returns whether it found a command or a completion in it. */
    boolean messageRead(Operation send, boolean wasReadWhole) {
        boolean wasUnderstood = !begun.isEmpty() || lastCompletion == send;
        for (int i = 0; i < begun.size(); i++) {
            commands.membership().began(begun.get(i));
            checkLimits(begun.get(i), send);
            if (wasReadWhole) {
                checkRoom(begun.get(i), send);
            }
            begun.get(i).isInCompound = begun.size() > 1;
        }
        begun.clear();
        while (!alreadyCompleted.isEmpty()) {
            EarlyCompletions.Completion completion = alreadyCompleted.remove();
            complete(completion.tag(), completion.response(), Operation.NONE, completion.status());
        }
        return wasUnderstood;
    }

    private void checkLimits(Command command, Operation send) {
        SessionLog.Limits limits = commands.membership().limits();
        if (command.purpose.movesData()) {
            checkLength(
                    send,
                    command.name,
                    command.length,
                    command.purpose == CommandPurpose.READ ? limits.read() : limits.write());
            if (limits.immediate() != null
                    && command.immediateBytes > limits.immediate().bytes()) {
                checkLength(send, command.name + " with immediate data", command.immediateBytes, limits.immediate());
            }
        }
    }

    private void checkRoom(Command command, Operation send) {
        // While contents are awaited, they may list more buffers.
        if (!command.purpose.movesData() || command.length < 0 || command.contents != null || command.breaksRule) {
            return;
        }
        long room = command.immediateBytes;
        for (int i = 0; i < command.buffers.size(); i++) {
            room += command.buffers.get(i).length();
        }
        if (room < command.length && !command.buffers.isEmpty()) {
            report(
                    command,
                    Breached.in(
                            send,
                            Breach.COMMAND_LENGTH,
                            Sentence.of("offered buffers of {seen} for a {command} of {due}")
                                    .count(room, "byte")
                                    .text(command.name)
                                    .count(command.length, "byte")));
        }
    }

    void finished(Operation message) {
        commands.finished(message);
        if (!violations.isEmpty()) {
            violations.stream()
                    .filter(violation -> violation.message() == message)
                    .forEach(this::publish);
            violations.removeIf(violation -> violation.message() == message);
        }
    }

    private void publish(Violation violation) {
        analysis.context().reviews().publish(violation);
    }

    /** Within a review. */
    void tellSoFar(long now) {
        violations.forEach(this::publish);
        commands.tellSoFar(now);
    }

    void close() {
        violations.forEach(this::publish);
        commands.close();
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public Side initiator() {
        return choice.initiator();
    }

    @Override
    public FrameNotes notes() {
        return analysis.notes();
    }

    @Override
    public void fact(Fact.Topic topic, String name, String value) {
        if (name.length() <= MAX_FACT_LENGTH && (facts.size() < MAX_FACTS || facts.containsKey(name))) {
            facts.put(
                    name,
                    new Fact(
                            topic,
                            name,
                            value.length() > MAX_FACT_LENGTH ? value.substring(0, MAX_FACT_LENGTH) + "..." : value));
        }
    }

    @Override
    public void depths(Side side, int ird, int ord) {
        DepthNegotiator.Depths stated = new DepthNegotiator.Depths(ird, ord);
        depths = side == Side.ACTIVE ? new Sides<>(stated, depths.passive()) : new Sides<>(depths.active(), stated);
    }

    @Override
    public void remoteInvalidation(boolean allowed, long frame) {
        invalidationRefusedIn = allowed ? 0 : frame;
    }

    @Override
    public Command beginHousekeeping(Operation send, long tag, String name, CommandPurpose purpose) {
        Command request = begin(0, send, tag, name);
        request.purpose = purpose;
        return request;
    }

    @Override
    public Command begin(Operation send, long tag, String name) {
        notes().at(send.dataEndFrame).addText(Fields.RDMA_IO_COMMAND, name);
        return begin(analysis.shared().nextCommandId(), send, tag, name);
    }

    private Command begin(long id, Operation send, long tag, String name) {
        Moment sent = new Moment(send.firstFrame, send.firstTime);
        Command command = new Command(id, connection, choice.protocol().name(), send.from, tag, name, sent);
        command.data = layouts.isWanted() ? new DataLayout(command) : null;
        commands.begin(command, send);
        begun.add(command);
        EarlyCompletions.Completion completion = early.takeFor(command);
        if (completion != null) {
            alreadyCompleted.add(completion);
        }
        return command;
    }

    @Override
    public void continued(Command command, Operation send) {
        commands.continued(command, send);
    }

    @Override
    public @Nullable Command find(Side sender, long tag) {
        return commands.find(sender, tag);
    }

    @Override
    public @Nullable Command commandOf(Operation access) {
        return keys.commandOf(access);
    }

    @Override
    public void advertise(Command command, Buffer buffer) {
        commands.advertise(command, buffer);
        notes().at(command.sent.frame()).addNumber(Fields.RDMA_KEY, buffer.key());
    }

    @Override
    public void awaitsEvent(Command command) {
        commands.awaitsEvent(command);
    }

    @Override
    public int outstanding(Side sender) {
        return commands.outstanding(sender);
    }

    @Override
    public void collect(Command command, List<Buffer> buffers, int limit) {
        collector.begin(command, buffers, limit);
    }

    @Override
    public void opaque(Side sender) {
        keys.gap(sender);
        keys.opaqueSend(sender);
    }

    @Override
    public Budget heldBytes() {
        return analysis.budgets().heldBytes;
    }

    @Override
    public void complete(long tag, Operation response, long invalidated, CommandStatus status) {
        lastCompletion = response;
        Command command = find(response.from.peer(), tag);
        if (command != null) {
            complete(command, response, invalidated, status);
            return;
        }
        early.add(new EarlyCompletions.Completion(tag, response, status));
        report(Anomaly.at(
                Anomaly.Kind.UNMATCHED_COMPLETION,
                response.from,
                response.dataEndFrame,
                "tag 0x" + Long.toHexString(tag) + " and status " + status.name()));
    }

    private void complete(Command command, Operation response, long invalidated, CommandStatus status) {
        Moment at = new Moment(response.dataEndFrame, response.dataEndTime);
        command.completed = at;
        command.status = status;
        if (invalidated != Operation.NONE && !command.advertises(invalidated)) {
            String detail = "the completion of " + command.name + " invalidates key " + Hex.key(invalidated)
                    + ", which that command did not advertise";
            report(new Anomaly(
                    Anomaly.Kind.WRONG_KEY_INVALIDATED,
                    response.from,
                    List.of(command.sent.frame(), at.frame()),
                    detail,
                    0));
        }
        if (notes().isRecording() && !command.isHousekeeping()) {
            notes().at(command.sent.frame()).addNumber(Fields.RDMA_IO_RESPONSE_IN, at.frame());
            Dissection frame = notes().at(at.frame());
            frame.addText(Fields.RDMA_IO_COMMAND, command.name);
            frame.addNumber(Fields.RDMA_IO_REQUEST_IN, command.sent.frame());
            command.latency().ifPresent(nanos -> frame.addNumber(Fields.RDMA_IO_LATENCY, nanos));
        }
        commands.complete(command, response);
    }

    @Override
    public void abort(Command request, Predicate<Command> fits) {
        for (Command command : commands.openCommands()) {
            if (command.from == request.from && !command.isHousekeeping() && command != request && fits.test(command)) {
                command.abortRequest = command.abortRequest != null ? command.abortRequest : request;
                command.lastAbortRequest = request;
            }
        }
    }

    @Override
    public void aborted(Command request, Operation response) {
        commands.aborted(request, new Moment(response.dataEndFrame, response.dataEndTime));
    }

    @Override
    public SessionLog log() {
        return commands.membership();
    }

    @Override
    public void report(Violation violation) {
        if (violations.size() == MAX_VIOLATIONS) {
            publish(violations.remove(0));
        }
        violations.add(violation);
    }

    @Override
    public void report(Breached breach) {
        analysis.context().events().publish(breach);
    }

    @Override
    public void report(Anomaly anomaly) {
        if (anomaly.kind() == Anomaly.Kind.LOGIN_FAILED) {
            commands.membership()
                    .loginRefused(anomaly.detail(), new Moment(Collections.max(anomaly.frames()), connection.lastTime));
        }
        conclusions.anomaly(anomaly);
    }
}
