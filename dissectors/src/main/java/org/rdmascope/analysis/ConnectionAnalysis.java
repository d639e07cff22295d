package org.rdmascope.analysis;

import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.commands.MemoryAndCommands;
import org.rdmascope.analysis.commands.ProtocolGate;
import org.rdmascope.analysis.depth.DepthMeter;
import org.rdmascope.analysis.depth.DepthNegotiator;
import org.rdmascope.analysis.keys.Chain;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Anomaly;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Stall;

/** The analysis of one connection. It counts read depths itself and passes the rest on to keys and commands. */
final class ConnectionAnalysis implements ConnectionListener {
    private final Connection connection;
    private final Observer observer;
    private final Totals totals = new Totals();
    private final MemoryAndCommands upper;
    private final ProtocolGate gate;
    private @Nullable DepthMeter activeReads;
    private @Nullable DepthMeter passiveReads;
    private @Nullable Operation firstRequest;
    private Payload rejectionData = Payload.EMPTY;

    ConnectionAnalysis(Connection connection, Analysis analysis, Observer observer) {
        this.connection = connection;
        this.observer = observer;
        upper = new MemoryAndCommands(connection, analysis, new Summing());
        gate = new ProtocolGate(connection, analysis, upper);
    }

    private Negotiation negotiation() {
        return DepthNegotiator.judge(connection, upper.upperDepths(), firstRequest);
    }

    private @Nullable DepthMeter meter(Side reader) {
        return reader == Side.ACTIVE ? activeReads : passiveReads;
    }

    private static boolean takesSlot(Operation operation) {
        return operation.kind.takesReadSlot() && !operation.readyToReceive;
    }

    private void countChanged(DepthMeter meter, Side reader, long time) {
        observer.readsOutstanding(connection, reader, time, meter.outstanding(), meter.agreed());
    }

    @Override
    public void offered(Side side, Offer offer) {
        if (offer.isRejection()) {
            rejectionData = offer.privateData();
        }
        gate.offered(side, offer);
        observer.offered(connection, side, offer);
    }

    @Override
    public void requested(Operation operation) {
        if (firstRequest == null && operation.from == Side.ACTIVE) {
            firstRequest = operation;
        }
        if (takesSlot(operation)) {
            DepthMeter meter = meter(operation.from);
            if (meter == null) {
                meter = new DepthMeter(
                        negotiation().byReader().of(operation.from).agreed());
                if (operation.from == Side.ACTIVE) {
                    activeReads = meter;
                } else {
                    passiveReads = meter;
                }
            }
            meter.opened(operation);
            countChanged(meter, operation.from, operation.firstTime);
        }
        gate.requested(operation);
    }

    @Override
    public void message(Operation send, Payload content) {
        gate.message(send, content);
    }

    @Override
    public void data(Operation operation, long offset, Payload part) {
        gate.data(operation, offset, part);
    }

    @Override
    public void transferred(Operation operation) {
        DepthMeter meter = takesSlot(operation) ? meter(operation.from) : null;
        if (meter != null) {
            meter.answered(operation);
            countChanged(meter, operation.from, operation.dataEndTime);
        }
        gate.transferred(operation);
    }

    @Override
    public void overtaken(Operation operation) {
        DepthMeter meter = takesSlot(operation) ? meter(operation.from) : null;
        if (meter != null) {
            meter.overtaken(connection.lastTime);
            countChanged(meter, operation.from, connection.lastTime);
        }
    }

    @Override
    public void finished(Operation operation) {
        gate.finished(operation);
    }

    @Override
    public void gap(Gap gap) {
        // PSNs tie each InfiniBand response to its request, so only a byte stream can lose count.
        DepthMeter meter =
                connection.transport == Transport.IWARP ? meter(gap.sender().peer()) : null;
        if (meter != null) {
            meter.responsesMissed(gap.losesResponses());
        }
        gate.gap(gap);
        observer.gap(gap);
    }

    @Override
    public void stalled(Stall stall) {
        observer.stall(stall);
    }

    @Override
    public void refused(Refusal refusal) {
        gate.refused(refusal);
        Side requester = refusal.by().peer();
        DepthMeter meter = meter(requester);
        observer.refusal(
                refusal,
                meter == null ? 0 : meter.outstanding(),
                negotiation().byReader().of(requester));
    }

    @Override
    public boolean tick(long now) {
        return gate.tick(now);
    }

    @Override
    public void closed() {
        gate.closed();
        Negotiation negotiation = negotiation();
        var reads = new Sides<>(usage(Side.ACTIVE, negotiation), usage(Side.PASSIVE, negotiation));
        OperationKind readyToReceive = firstRequest != null && firstRequest.readyToReceive ? firstRequest.kind : null;
        observer.connection(new ConnectionReport(
                connection, upper.choice(), upper.facts(), rejectionData, negotiation, reads, readyToReceive, totals));
    }

    private ReadUsage usage(Side reader, Negotiation negotiation) {
        ReadLimit limit = negotiation.byReader().of(reader);
        DepthMeter meter = meter(reader);
        if (meter != null) {
            return meter.usage(limit, connection);
        }
        boolean unseen = connection.end(reader).packets == 0 && connection.end(reader.peer()).packets > 0;
        return new ReadUsage(limit, 0, unseen ? ReadLimit.UNKNOWN : 0, 0, 0, 0, ReadUsage.Verdict.NO_READS);
    }

    private final class Summing implements Observer {
        @Override
        public void operation(Operation operation) {
            totals.add(operation);
            observer.operation(operation);
        }

        @Override
        public void chain(Chain chain) {
            totals.add(chain);
            observer.chain(chain);
        }

        @Override
        public void command(Command command) {
            totals.add(command);
            observer.command(command);
        }

        @Override
        public void commandsOutstanding(Connection of, long time, int count) {
            observer.commandsOutstanding(of, time, count);
        }

        @Override
        public void anomaly(Connection of, Anomaly anomaly) {
            observer.anomaly(of, anomaly);
        }
    }
}
