package org.rdmascope.analysis.commands;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.analysis.Conclusions;
import org.rdmascope.analysis.depth.DepthNegotiator;
import org.rdmascope.analysis.keys.KeyTracker;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.wire.gen.Fields;

/** Joins one connection's operations to its keys and, through its protocol's session, to its commands. */
public final class MemoryAndCommands implements ConnectionListener {
    private static final long SILENCE = 100_000_000;

    private final Connection connection;
    private final Analysis analysis;
    private final Conclusions conclusions;
    private final KeyTracker keys;

    /** Null while no protocol is chosen. */
    private @Nullable Decoding decoding;

    private record Decoding(Session session, SessionExchange exchange) {}

    public MemoryAndCommands(Connection connection, Analysis analysis, Conclusions conclusions) {
        this.connection = connection;
        this.analysis = analysis;
        this.conclusions = conclusions;
        keys = new KeyTracker(connection, conclusions, analysis.budgets().keys, analysis.shared().hostKeys);
    }

    public @Nullable ProtocolChoice choice() {
        return decoding == null ? null : decoding.exchange.choice();
    }

    public List<Fact> facts() {
        return decoding == null ? List.of() : decoding.exchange.facts();
    }

    public Sides<DepthNegotiator.Depths> upperDepths() {
        return decoding == null ? SessionExchange.NO_DEPTHS : decoding.exchange.statedDepths();
    }

    /** Starts the protocol's session, or with null drops one that turned out to be wrong. */
    void choose(@Nullable ProtocolChoice chosen) {
        if (decoding != null) {
            decoding.exchange.commands().discard();
        }
        decoding = null;
        connection.hasCommands = chosen != null && chosen.protocol().followsCommands();
        connection.keepsFrames = chosen != null
                || analysis.context().results().channel(OperationResult.class).isWanted();
        if (chosen == null) {
            return;
        }
        SessionExchange exchange = new SessionExchange(connection, chosen, analysis, conclusions, keys);
        decoding = new Decoding(chosen.protocol().open(exchange), exchange);
        if (!chosen.protocol().followsCommands()) {
            exchange.commands().discard();
        }
        for (Side side : Side.values()) {
            Offer offer = connection.end(side).offer;
            if (offer != null) {
                offered(side, offer);
            }
        }
    }

    @Override
    public void offered(Side side, Offer offer) {
        if (decoding != null) {
            decoding.session.offered(side, offer, analysis.notes().cursor(offer.privateData()));
        }
    }

    @Override
    public void requested(Operation operation) {
        if (operation.kind == OperationKind.SEND) {
            sendRequested(operation);
        } else if (operation.accessesMemory() && operation.kind != OperationKind.FLUSH) {
            if (decoding != null) {
                decoding.session.accessed(operation);
            }
            Command command = keys.access(operation);
            KeyTracker.Sink sink = operation.sinkKey() == Operation.NONE ? null : keys.readInto(operation, command);
            if (command != null && decoding != null) {
                decoding.exchange.commands().accessed(command, operation, sink);
                analysis.notes().at(operation.firstFrame).addNumber(Fields.RDMA_IO_REQUEST_IN, command.sent.frame());
            }
        }
    }

    private void sendRequested(Operation send) {
        if (send.invalidates != Operation.NONE) {
            keys.invalidate(send);
            if (decoding != null) {
                decoding.exchange.checkInvalidation(send);
            }
        }
        if (decoding == null || !connection.wantsPayloads) {
            keys.opaqueSend(send.from);
        } else if (send.length == Operation.NONE) {
            // It broke off. If that is the capture's fault, a gap says so; otherwise its receiver never got it either.
            keys.gap(send.from);
        }
    }

    @Override
    public void message(Operation send, Payload content) {
        if (decoding == null || content.length() == 0) {
            return;
        }
        addFrames(send, content);
        Cursor in = analysis.notes().cursor(content);
        decoding.session.message(send, in);
        boolean wasUnderstood = decoding.exchange.messageRead(send, in.state() == Cursor.State.READING);
        if (in.state() != Cursor.State.READING) {
            hidden(send.from);
            connection.end(send.from).holes().cut(send.dataEndFrame);
            if (!wasUnderstood) {
                connection.hasUnreadMessages = true;
                connection
                        .end(send.from)
                        .holes()
                        .add(Gap.Place.of(new Moment(send.dataEndFrame, send.dataEndTime)), true);
            }
        }
    }

    /** A part that was put together from several frames names them all. */
    private static void addFrames(Operation message, Payload part) {
        if (part.origin() != null) {
            for (Span span : part.spans()) {
                message.carriedBy(span.frame());
            }
        }
    }

    private void hidden(Side sender) {
        connection.hasGaps = true;
        keys.gap(sender);
        if (decoding != null) {
            decoding.session.gap(sender);
        }
    }

    @Override
    public void data(Operation operation, long offset, Payload part) {
        addFrames(operation, part);
        boolean responseBegins = offset == 0 && operation.kind == OperationKind.READ;
        if (decoding == null
                || (!responseBegins && decoding.exchange.collector().isIdle())) {
            return;
        }
        Command command = keys.commandOf(operation);
        if (command != null && responseBegins) {
            decoding.exchange.commands().responseBegan(command, operation);
        }
        Payload whole = command == null ? null : decoding.exchange.collector().add(command, operation, offset, part);
        if (command != null && whole != null) {
            decoding.session.collected(command, analysis.notes().cursor(whole));
        }
    }

    @Override
    public void transferred(Operation operation) {
        if (decoding != null) {
            decoding.exchange.commands().transferred(keys.commandOf(operation), operation);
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
            Command command = fellSilent ? keys.commandOf(operation) : null;
            if (command != null) {
                command.transferFellSilent = true;
            }
        }
        if (decoding != null) {
            decoding.exchange.finished(operation);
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
        if (decoding != null) {
            decoding.exchange.commands().membership().tick();
        }
        return keys.tick(now);
    }

    @Override
    public void review(long now) {
        if (decoding != null) {
            decoding.session.tellWaits();
            decoding.exchange.tellSoFar(now);
        }
    }

    @Override
    public void glance(Glance glance) {
        if (glance.isNews(connection.lastFrame) && glance.wants(ChainResult.class)) {
            keys.glance(glance);
        }
        if (decoding != null && glance.wants(CommandResult.class)) {
            decoding.exchange.commands().glance(glance);
        }
    }

    @Override
    public void closed() {
        if (decoding != null) {
            decoding.session.tellWaits();
            decoding.session.closed();
            decoding.exchange.close();
        }
        keys.close();
    }
}
