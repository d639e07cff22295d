package org.rdmascope.analysis.commands;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.analysis.Conclusions;
import org.rdmascope.analysis.depth.DepthNegotiator;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Buffer;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.wire.gen.Fields;

/** Joins one connection's operations to its keys and, through its protocol's session, to its commands. */
public final class MemoryAndCommands implements ConnectionListener, Exchange {
    private static final int MAX_FACTS = 96;
    private static final int MAX_FACT_LENGTH = 256;
    private static final long SILENCE = 100_000_000;

    private final Connection connection;
    private final Analysis analysis;
    private final Conclusions conclusions;
    private final KeyTracker keys;
    private final ContentCollector collector;
    private final EarlyCompletions early = new EarlyCompletions();

    /** For commands of the message in hand, which the session is still describing. */
    private final Deque<EarlyCompletions.Completion> alreadyCompleted = new ArrayDeque<>(0);

    private final Map<String, Fact> facts = new LinkedHashMap<>();
    private @Nullable CommandTracker commands;
    private @Nullable ProtocolChoice choice;
    private @Nullable Session session;
    private Sides<DepthNegotiator.Depths> depths =
            new Sides<>(DepthNegotiator.Depths.NONE, DepthNegotiator.Depths.NONE);

    /** The frame that ruled out Send with Invalidate, or 0. */
    private long invalidationRefusedIn;

    public MemoryAndCommands(Connection connection, Analysis analysis, Conclusions conclusions) {
        this.connection = connection;
        this.analysis = analysis;
        this.conclusions = conclusions;
        keys = new KeyTracker(connection, conclusions, analysis.budgets().keys);
        collector = new ContentCollector(analysis.budgets().heldBytes);
    }

    @Nullable
    public ProtocolChoice choice() {
        return choice;
    }

    public List<Fact> facts() {
        return List.copyOf(facts.values());
    }

    public Sides<DepthNegotiator.Depths> upperDepths() {
        return depths;
    }

    /** Starts the protocol's session, or with null drops one that turned out to be wrong. */
    void choose(@Nullable ProtocolChoice chosen) {
        choice = chosen;
        facts.clear();
        invalidationRefusedIn = 0;
        depths = new Sides<>(DepthNegotiator.Depths.NONE, DepthNegotiator.Depths.NONE);
        session = chosen == null ? null : chosen.protocol().open(this);
        for (Side side : Side.values()) {
            Offer offer = connection.end(side).offer;
            if (offer != null) {
                offered(side, offer);
            }
        }
    }

    @Override
    public void offered(Side side, Offer offer) {
        if (session != null) {
            session.offered(side, offer, notes().cursor(offer.privateData()));
        }
    }

    @Override
    public void requested(Operation operation) {
        if (operation.kind == OperationKind.SEND) {
            sendRequested(operation);
        } else if (operation.accessesMemory() && operation.kind != OperationKind.FLUSH) {
            if (session != null) {
                session.accessed(operation);
            }
            Command command = keys.access(operation);
            if (command != null) {
                command.rdmaOperations++;

                command.dataStart = command.dataStart != null
                        ? command.dataStart
                        : new Moment(operation.firstFrame, operation.firstTime);
                notes().at(operation.firstFrame).addNumber(Fields.RDMA_IO_REQUEST_IN, command.sent.frame());
            }
        }
    }

    private void sendRequested(Operation send) {
        if (send.invalidates != Operation.NONE) {
            keys.invalidate(send);
            if (invalidationRefusedIn != 0) {
                report(new Anomaly(
                        Anomaly.Kind.INVALIDATION_NOT_AGREED,
                        send.from,
                        List.of(invalidationRefusedIn, send.dataEndFrame),
                        "key " + Hex.key(send.invalidates),
                        0));
            }
        }
        if (session == null || !connection.wantsPayloads) {
            keys.opaqueSend(send.from);
        } else if (send.length == Operation.NONE) {
            // It broke off. If that is the capture's fault, a gap says so; otherwise its receiver never got it either.
            keys.gap(send.from);
        }
    }

    @Override
    public void message(Operation send, Payload content) {
        if (session == null || content.length() == 0) {
            return;
        }
        Cursor in = notes().cursor(content);
        session.message(send, in);
        while (!alreadyCompleted.isEmpty()) {
            EarlyCompletions.Completion completion = alreadyCompleted.remove();
            complete(
                    completion.tag(),
                    completion.response(),
                    Operation.NONE,
                    completion.status(),
                    completion.succeeded());
        }
        if (in.state() != Cursor.State.READING) {
            hidden(send.from);
        }
    }

    private void hidden(Side sender) {
        connection.hasGaps = true;
        keys.gap(sender);
        if (session != null) {
            session.gap(sender);
        }
    }

    @Override
    public void data(Operation operation, long offset, Payload part) {
        Command command = collector.isIdle() ? null : commandOf(operation);
        Payload whole = command == null ? null : collector.add(command, operation, offset, part);
        if (session != null && command != null && whole != null) {
            session.collected(command, notes().cursor(whole));
        }
    }

    @Override
    public void transferred(Operation operation) {
        Command command = session == null ? null : commandOf(operation);
        if (command != null) {
            command.rdmaBytes += Math.max(0, operation.length);
            command.dataEnd = new Moment(operation.dataEndFrame, operation.dataEndTime);
        }
    }

    @Override
    public void finished(Operation operation) {
        if (operation.accessesMemory()) {
            keys.finished(operation);
            boolean fellSilent = operation.status != Status.OK
                    && operation.status != Status.FAILED
                    && operation.resentPackets == 0
                    && connection.lastTime - operation.lastTime > SILENCE;
            Command command = fellSilent ? commandOf(operation) : null;
            if (command != null) {
                command.transferFellSilent = true;
            }
        }
        conclusions.operation(operation);
    }

    @Override
    public void refused(Refusal refusal) {
        Operation request = refusal.request();
        if (request != null && request.accessesMemory()) {
            keys.compareWithWhatWorked(request);
        }
    }

    @Override
    public void gap(Gap gap) {
        hidden(gap.sender());
    }

    @Override
    public boolean tick(long now) {
        return keys.tick(now);
    }

    @Override
    public void closed() {
        if (session != null) {
            session.closed();
        }
        if (commands != null) {
            commands.close();
        }
        keys.close();
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public Side initiator() {
        return choice == null ? Side.ACTIVE : choice.initiator();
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

    private CommandTracker commands() {
        CommandTracker tracker = commands != null
                ? commands
                : new CommandTracker(connection, conclusions, keys, collector, analysis.budgets().commands);
        commands = tracker;
        return tracker;
    }

    @Override
    public Command begin(Operation send, long tag, String name) {
        String protocol = Objects.requireNonNull(choice).protocol().name();
        Command command =
                new Command(connection, protocol, send.from, tag, name, new Moment(send.firstFrame, send.firstTime));
        notes().at(send.dataEndFrame).addText(Fields.RDMA_IO_COMMAND, name);
        commands().begin(command);
        EarlyCompletions.Completion completion = early.takeFor(command);
        if (completion != null) {
            alreadyCompleted.add(completion);
        }
        return command;
    }

    @Override
    public @Nullable Command find(Side sender, long tag) {
        return commands().find(sender, tag);
    }

    @Override
    public @Nullable Command commandOf(Operation access) {
        Chain.Window window = access.accessesMemory() ? keys.windowOf(access) : null;
        return window == null ? null : window.command();
    }

    @Override
    public void advertise(Command command, Buffer buffer) {
        command.buffers.add(buffer);
        keys.advertise(command, buffer);
        notes().at(command.sent.frame()).addNumber(Fields.RDMA_KEY, buffer.key());
    }

    @Override
    public void awaitsEvent(Command command) {
        commands().awaitsEvent(command);
    }

    @Override
    public int outstanding(Side sender) {
        return commands().outstanding(sender);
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
    public void complete(long tag, Operation response, long invalidated, String status, boolean succeeded) {
        Command command = find(response.from.peer(), tag);
        if (command != null) {
            complete(command, response, invalidated, status, succeeded);
            return;
        }
        early.add(new EarlyCompletions.Completion(tag, response, status, succeeded));
        report(Anomaly.at(
                Anomaly.Kind.UNMATCHED_COMPLETION,
                response.from,
                response.dataEndFrame,
                "tag 0x" + Long.toHexString(tag) + " and status " + status));
    }

    private void complete(Command command, Operation response, long invalidated, String status, boolean succeeded) {
        Moment at = new Moment(response.dataEndFrame, response.dataEndTime);
        command.completed = at;
        command.status = status;
        command.succeeded = succeeded;
        if (invalidated != Operation.NONE && !advertises(command, invalidated)) {
            String detail = "the completion of " + command.name + " invalidates key " + Hex.key(invalidated)
                    + ", which that command did not advertise";
            report(new Anomaly(
                    Anomaly.Kind.WRONG_KEY_INVALIDATED,
                    response.from,
                    List.of(command.sent.frame(), at.frame()),
                    detail,
                    0));
        }
        if (notes().isRecording()) {
            notes().at(command.sent.frame()).addNumber(Fields.RDMA_IO_RESPONSE_IN, at.frame());
            Dissection frame = notes().at(at.frame());
            frame.addText(Fields.RDMA_IO_COMMAND, command.name);
            frame.addNumber(Fields.RDMA_IO_REQUEST_IN, command.sent.frame());
            command.latency().ifPresent(nanos -> frame.addNumber(Fields.RDMA_IO_LATENCY, nanos));
        }
        commands().end(command, at, Math.max(at.time(), command.sent.time()));
    }

    private static boolean advertises(Command command, long key) {
        for (Buffer buffer : command.buffers) {
            if (buffer.key() == key) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void cancel(Command command) {
        command.aborted = true;
        commands().end(command, null, connection.lastTime);
    }

    @Override
    public void report(Anomaly anomaly) {
        conclusions.anomaly(anomaly);
    }
}
