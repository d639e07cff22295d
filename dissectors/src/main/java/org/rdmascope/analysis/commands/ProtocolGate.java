package org.rdmascope.analysis.commands;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Analysis;
import org.rdmascope.grammar.Part;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.transport.event.Review;

/**
 * Chooses a connection's upper protocol: the user's word first, then the set-up, then a probe of the messages. While a
 * probe is undecided it holds the events back, so that the protocol loses none of its first commands.
 */
public final class ProtocolGate implements ConnectionListener {
    private static final int MAX_HELD_EVENTS = 1024;
    private static final int HELD_OVERHEAD = 128;

    private final Connection connection;
    private final Analysis analysis;
    private final MemoryAndCommands next;
    private @Nullable ProtocolProbe probe;
    private @Nullable List<Runnable> held;
    private long heldBytes;

    /** Chosen by the set-up, and not yet borne out by a message. Any program can listen on a well-known port. */
    private @Nullable Protocol unconfirmed;

    private Side initiator = Side.ACTIVE;
    private boolean hasRequests;
    private boolean settled;

    public ProtocolGate(Connection connection, Analysis analysis, MemoryAndCommands next) {
        this.connection = connection;
        this.analysis = analysis;
        this.next = next;
        if (!connection.service.isReliable()) {
            settle(null);
        }
    }

    /** Null if the user named none; empty if the user switched decoding off. */
    private @Nullable List<Protocol> forced() {
        if (analysis.grammars().choose(connection, Part.SEND) != null) {
            return List.of();
        }
        String name = analysis.forcedProtocols()
                .getOrDefault(
                        connection.passive.port, analysis.forcedProtocols().get(0));
        if (name == null && connection.setup == Setup.INFERRED) {
            name = analysis.forcedProtocols().get(connection.active.port);
        }
        String wanted = name;
        return wanted == null
                ? null
                : analysis.protocols().stream()
                        .filter(protocol -> protocol.name().equals(wanted))
                        .toList();
    }

    @Override
    public void offered(Side side, Offer offer) {
        if (settled || unconfirmed != null || side != Side.ACTIVE || offer.isRejection()) {
            next.offered(side, offer);
            return;
        }
        List<Protocol> forced = forced();
        if (forced != null) {
            settle(
                    forced.isEmpty()
                            ? null
                            : new ProtocolChoice(forced.get(0), ConnectionResult.Basis.USER, Side.ACTIVE));
            return;
        }
        if (offer.isBlank() && !analysis.isUsualForAProtocol(connection.passive.port)) {
            return;
        }
        Payload offered = offer.privateData();
        Cursor privateData = analysis.notes().probe(offered);
        for (Protocol protocol : analysis.protocols()) {
            if (protocol.claims(connection, privateData.reset(offered, privateData.dissection()))) {
                next.choose(new ProtocolChoice(protocol, ConnectionResult.Basis.SETUP, Side.ACTIVE));
                settled = !protocol.followsCommands();
                connection.wantsPayloads = !settled || analysis.grammars().choose(connection, Part.WRITE) != null;
                unconfirmed = settled ? null : protocol;
                return;
            }
        }
    }

    /** With no set-up in the capture, a host's snapshot may still give the ports. */
    private void chooseByReportedPort() {
        if (settled
                || connection.setup != Setup.INFERRED
                || forced() != null
                || (connection.active.owner == null && connection.passive.owner == null)) {
            return;
        }
        for (Protocol protocol : analysis.protocols()) {
            for (Side target : Side.values()) {
                if (protocol.ports().contains(connection.end(target).port)) {
                    initiator = target.peer();
                    unconfirmed = protocol;
                    next.choose(new ProtocolChoice(protocol, ConnectionResult.Basis.HOST, initiator));
                    return;
                }
            }
        }
    }

    private void settle(@Nullable ProtocolChoice choice) {
        settled = true;
        probe = null;
        connection.wantsPayloads = choice != null || !analysis.grammars().isEmpty();
        next.choose(choice);
        release();
    }

    private void release() {
        List<Runnable> events = held;
        held = null;
        analysis.budgets().heldBytes.release(heldBytes);
        heldBytes = 0;
        if (events != null) {
            events.forEach(Runnable::run);
        }
    }

    private void decide(boolean lastChance) {
        ProtocolProbe active = probe;
        ProtocolChoice choice = active == null ? null : active.decide(lastChance || active.isHopeless());
        if (choice != null || (active != null && active.isHopeless())) {
            settle(choice);
        } else if (lastChance) {
            release();
        }
    }

    private void hold(List<Runnable> events, Runnable event, int bytes) {
        events.add(event);
        heldBytes += HELD_OVERHEAD + bytes;
        analysis.budgets().heldBytes.take(HELD_OVERHEAD + bytes);
        if (events.size() >= MAX_HELD_EVENTS || analysis.budgets().heldBytes.isExceeded()) {
            decide(true);
        }
    }

    @Override
    public void message(Operation send, Payload content) {
        if (unconfirmed != null && content.length() > 0) {
            Protocol.Match match = unconfirmed.probe(analysis.notes().probe(content));
            settled = match != Protocol.Match.NO
                    && (match != Protocol.Match.FROM_TARGET_IF_PAIRED || send.from != initiator);
            unconfirmed = null;
            if (!settled) {
                next.choose(null);
            }
        }
        if (settled || unconfirmed != null) {
            next.message(send, content);
            return;
        }
        ProtocolProbe active = probe;
        if (active == null) {
            List<Protocol> forced = forced();
            active = new ProtocolProbe(
                    forced != null ? forced : analysis.protocols(),
                    forced != null,
                    connection.active.offer == null && connection.passive.offer != null);
            probe = active;
        }
        active.consider(send.from, content, analysis.notes());
        decide(false);
        if (settled) {
            next.message(send, content);
        } else {
            Payload copy = content.detached();
            List<Runnable> events = held != null ? held : new ArrayList<>();
            held = events;
            hold(events, () -> next.message(send, copy), copy.captured());
        }
    }

    @Override
    public void requested(Operation operation) {
        if (!hasRequests) {
            hasRequests = true;
            chooseByReportedPort();
        }
        if (held == null) {
            next.requested(operation);
        } else {
            hold(held, () -> next.requested(operation), 0);
        }
    }

    @Override
    public void data(Operation operation, long offset, Payload part) {
        if (held == null) {
            next.data(operation, offset, part);
        } else {
            Payload copy = part.detached();
            hold(held, () -> next.data(operation, offset, copy), copy.captured());
        }
    }

    @Override
    public void transferred(Operation operation) {
        if (held == null) {
            next.transferred(operation);
        } else {
            hold(held, () -> next.transferred(operation), 0);
        }
    }

    @Override
    public void finished(Operation operation) {
        if (held == null) {
            next.finished(operation);
        } else {
            hold(held, () -> next.finished(operation), 0);
        }
    }

    @Override
    public void gap(Gap gap) {
        if (held == null) {
            next.gap(gap);
        } else {
            hold(held, () -> next.gap(gap), 0);
        }
    }

    /** The refused request's key must have been judged before the refusal is. */
    @Override
    public void refused(Refusal refusal) {
        decide(true);
        next.refused(refusal);
    }

    @Override
    public boolean tick(long now) {
        if (held != null && now - connection.lastTime >= Review.INTERVAL_NANOS) {
            decide(true);
        }
        return next.tick(now);
    }

    @Override
    public void review(long now) {
        next.review(now);
    }

    @Override
    public void closed() {
        decide(true);
        next.closed();
    }
}
