package org.rdmascope.analysis;

import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.commands.MemoryAndCommands;
import org.rdmascope.analysis.commands.ProtocolChoice;
import org.rdmascope.analysis.commands.ProtocolGate;
import org.rdmascope.analysis.depth.DepthMeter;
import org.rdmascope.analysis.depth.DepthNegotiator;
import org.rdmascope.analysis.hosts.Hosts;
import org.rdmascope.grammar.GrammarDecoding;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Negotiation;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.ReadLimit;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;

/** The analysis of one connection. It counts read depths itself and passes the rest on to keys and commands. */
final class ConnectionAnalysis implements ConnectionListener {
    private final Connection connection;
    private final Conclusions conclusions;
    private final Hosts hosts;
    private boolean isIdentified;
    private boolean wasReviewed;
    private final MemoryAndCommands upper;
    private final ProtocolGate gate;
    private final ConnectionListener grammars;
    private @Nullable DepthMeter activeReads;
    private @Nullable DepthMeter passiveReads;
    private @Nullable Operation firstRequest;
    private @Nullable String rejectionData;

    ConnectionAnalysis(Connection connection, Analysis analysis) {
        this.connection = connection;
        hosts = analysis.hosts();
        conclusions = new Conclusions(connection, analysis);
        connection.wantsSettled = analysis.operationResults.isWanted();
        upper = new MemoryAndCommands(connection, analysis, conclusions);
        gate = new ProtocolGate(connection, analysis, upper);
        grammars = GrammarDecoding.of(connection, analysis.grammars(), analysis.context());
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
        conclusions.readsOutstanding(reader, time, meter.outstanding(), meter.agreed());
    }

    @Override
    public void offered(Side side, Offer offer) {
        if (offer.isRejection()) {
            rejectionData = offer.privateData().length() == 0
                    ? null
                    : Hex.withoutPadding(offer.privateData().toArray());
        }
        gate.offered(side, offer);
        grammars.offered(side, offer);
    }

    @Override
    public void requested(Operation operation) {
        if (!isIdentified) {
            isIdentified = true;
            hosts.identify(connection);
        }
        if (firstRequest == null && operation.from == Side.ACTIVE) {
            firstRequest = operation;
        }
        if (takesSlot(operation)) {
            DepthMeter meter = meter(operation.from);
            if (meter == null) {
                meter = new DepthMeter(negotiation().byReader().of(operation.from));
                if (operation.from == Side.ACTIVE) {
                    activeReads = meter;
                } else {
                    passiveReads = meter;
                }
            }
            meter.opened(operation);
            operation.readsInFlight = meter.outstanding();
            countChanged(meter, operation.from, operation.firstTime);
        }
        gate.requested(operation);
        conclusions.requested(operation);
    }

    @Override
    public void message(Operation send, Payload content) {
        gate.message(send, content);
        grammars.message(send, content);
    }

    @Override
    public void immediate(Operation operation, Payload bytes) {
        grammars.immediate(operation, bytes);
    }

    @Override
    public void data(Operation operation, long offset, Payload part) {
        gate.data(operation, offset, part);
        grammars.data(operation, offset, part);
    }

    @Override
    public void transferred(Operation operation) {
        DepthMeter meter = takesSlot(operation) ? meter(operation.from) : null;
        if (meter != null) {
            meter.answered(operation);
            countChanged(meter, operation.from, operation.dataEndTime);
        }
        gate.transferred(operation);
        grammars.transferred(operation);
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
    public void settled(Operation operation) {
        conclusions.row(operation);
    }

    @Override
    public void gap(Gap gap) {
        // PSNs tie each InfiniBand response to its request, so only a byte stream can lose count.
        DepthMeter meter =
                connection.transport.isByteStream() ? meter(gap.sender().peer()) : null;
        if (meter != null) {
            meter.responsesMissed(gap.losesResponses());
        }
        gate.gap(gap);
    }

    @Override
    public void refused(Refusal refusal) {
        gate.refused(refusal);
        Side requester = refusal.by().peer();
        Operation request = refusal.request();
        DepthMeter meter = meter(requester);
        if (meter != null && request != null && takesSlot(request)) {
            meter.refused(request);
        }
        conclusions.refused(new Refused(
                refusal,
                request != null && takesSlot(request) ? request.readsInFlight : meter == null ? 0 : meter.outstanding(),
                negotiation().byReader().of(requester)));
    }

    @Override
    public boolean tick(long now) {
        return gate.tick(now);
    }

    @Override
    public void review(long now) {
        wasReviewed = true;
        gate.review(now);
        conclusions.standing(standing());
    }

    @Override
    public void glance(Glance asked) {
        // Time alone changes things too, as when the choice of a protocol lets its held events go.
        Glance glance = wasReviewed ? asked.atEverything() : asked;
        wasReviewed = false;
        if (glance.isNews(connection.lastFrame)) {
            glance.into().publish(standing().result());
        }
        upper.glance(glance);
    }

    @Override
    public void closed() {
        hosts.identifyAtEnd(connection);
        gate.closed();
        grammars.closed();
        conclusions.closed(standing());
    }

    private Standing standing() {
        Negotiation negotiation = negotiation();
        var reads = new Sides<>(usage(Side.ACTIVE, negotiation), usage(Side.PASSIVE, negotiation));
        OperationKind readyToReceive = firstRequest != null && firstRequest.readyToReceive ? firstRequest.kind : null;
        ProtocolChoice choice = upper.choice();
        ConnectionResult result = connection.result(
                choice == null ? null : choice.result(),
                upper.facts(),
                rejectionData,
                negotiation,
                reads,
                readyToReceive,
                conclusions.totals());
        return new Standing(connection, result, new Sides<>(reading(activeReads), reading(passiveReads)));
    }

    private Standing.Reading reading(@Nullable DepthMeter meter) {
        return meter == null
                ? new Standing.Reading(TimeSpan.at(connection.start.time()), 0)
                : new Standing.Reading(meter.span(), meter.firstSurplus());
    }

    private ReadUsage usage(Side reader, Negotiation negotiation) {
        ReadLimit limit = negotiation.byReader().of(reader);
        DepthMeter meter = meter(reader);
        if (meter != null) {
            return meter.usage(limit, connection, reader);
        }
        boolean unseen = connection.end(reader).packets == 0 && connection.end(reader.peer()).packets > 0;
        return new ReadUsage(limit, 0, unseen ? ReadLimit.UNKNOWN : 0, 0, 0, 0, ReadUsage.Verdict.NO_READS);
    }
}
