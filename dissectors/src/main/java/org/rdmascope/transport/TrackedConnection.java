package org.rdmascope.transport;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.OperationResult;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.BadCrcs;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Carried;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.CorruptPackets;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Offered;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.Review;
import org.rdmascope.wire.gen.Fields;

/** A connection while it is being followed. Each transport extends this with its own state. */
public abstract class TrackedConnection {
    public static final long SECOND = 1_000_000_000L;

    public final Connection connection;
    public final FrameNotes notes;
    public final Budgets budgets;
    public final Passage passage;
    private final Connections owner;
    private ConnectionListener listener;
    private final Review review;
    private Lingering.@Nullable Share lingering;
    private boolean closed;

    /** When something last happened that was no packet. */
    private long lastEvent = Long.MIN_VALUE;

    /** Whether it is in the list of those that the next sweep visits. */
    boolean awake;

    /** One that {@code isOver} stands in for a closed connection, and no stage hears of it. */
    protected TrackedConnection(Connections owner, Connection connection, boolean isOver) {
        this.owner = owner;
        this.connection = connection;
        notes = owner.notes;
        budgets = owner.budgets;
        passage = owner.passage;
        review = new Review(connection.start.time());
        closed = isOver;
        listener = isOver ? ConnectionListener.NONE : owner.admit(this, connection);
    }

    public final ConnectionListener listener() {
        return listener;
    }

    public final boolean isClosed() {
        return closed;
    }

    /** Counts the packet as this connection's. */
    public final void claim(Packet packet, Side sender) {
        notes.current().addNumber(Fields.RDMA_CONNECTION, connection.id);
        notes.current().addNumber(Fields.RDMA_SIDE, sender == Side.ACTIVE ? 0 : 1);
        if (closed) {
            return;
        }
        passage.connection = connection;
        passage.sender = sender;
        if (packet.time - connection.lastTime >= SECOND) {
            connection.silenceNanos = packet.time - connection.lastTime;
            connection.silenceEndFrame = packet.frame;
        }
        connection.lastFrame = packet.frame;
        connection.lastTime = packet.time;
        connection.samplingRate = Math.max(connection.samplingRate, packet.samplingRate);
        connection.end(sender).heard(packet);
        if (!awake) {
            owner.wake(this);
        }
    }

    public final long now() {
        return owner.now();
    }

    /** Counts answered requests that are kept in case they are sent again. Returns whether there is room for so many. */
    public final boolean linger(int more) {
        if (lingering == null || !lingering.isInUse()) {
            lingering = owner.lingering.between(connection.active.address, connection.passive.address);
        }
        return lingering.add(more);
    }

    /** The packet in hand was sent before. */
    public final void markResent() {
        passage.arrival = Passage.Arrival.RESENT;
        connection.lastResentFrame = passage.packet.frame;
        connection.end(passage.sender).lastResentTime = passage.packet.time;
    }

    public final void offer(Side side, Offer offer) {
        if (connection.end(side).offer == null) {
            connection.end(side).offer = offer;
        }
        listener.offered(side, offer);
        owner.offers.publish(new Offered(connection, side, offer));
    }

    public final void gap(
            Side sender, Gap.Cause cause, long amount, long frame, boolean losesResponses, Gap.Place place) {
        if (!closed) {
            connection.hasGaps = true;
            if (cause == Gap.Cause.ACKNOWLEDGED || cause == Gap.Cause.UNPROVEN) {
                connection.holes++;
                connection.missing += amount;
            }
            if (cause != Gap.Cause.LOST) {
                connection
                        .end(sender)
                        .holes()
                        .add(place, cause == Gap.Cause.ACKNOWLEDGED || cause == Gap.Cause.UNREADABLE);
            }

            // What follows a lost packet never reaches the program, though it passed the tap.
            connection.wantsPayloads &= cause != Gap.Cause.LOST;

            Gap gap = new Gap(connection, sender, cause, amount, frame, losesResponses, place);
            listener.gap(gap);
            publish(gap);
        }
    }

    /** For what only the checks need to hear of. */
    public final void publish(Object event) {
        if (!closed) {
            owner.reviews.publish(event);
            lastEvent = owner.reviews.current() == null ? now() : lastEvent;
        }
    }

    /** Lets time pass. Returns whether something is still waiting for it. */
    final boolean advanceTo(long now) {
        boolean waiting = tick(now);
        waiting |= listener.tick(now);
        long changed = Math.max(connection.lastTime, lastEvent);
        if (!closed && review.isDue(now, changed)) {
            boolean isSteady = connection.established && connection.failure == null && !isStalled();
            tellCorruption(bad -> isSteady && bad.good > 0 && now - bad.frames.lastTime() >= Review.QUIET_NANOS, true);
            owner.reviews.run(review, () -> {
                tellSoFar(now);
                tellCorruption(bad -> true, false);
                listener.review(now);
            });
        }
        return !closed && (waiting || review.isOpen(Math.max(changed, lastEvent)));
    }

    final void glance(Glance glance) {
        listener.glance(glance);
        if (glance.isNews(connection.lastFrame) && glance.wants(OperationResult.class)) {
            unsettled().forEach(operation -> glance.into().publish(operation.result()));
        }
    }

    private void tellCorruption(Predicate<BadCrcs> chosen, boolean isOver) {
        for (Side side : Side.values()) {
            tellCorruption(side, connection.end(side).badChecksums, chosen, isOver);
            tellCorruption(side, connection.end(side).badCrcs, chosen, isOver);
        }
    }

    private void tellCorruption(Side sender, @Nullable BadCrcs bad, Predicate<BadCrcs> chosen, boolean isOver) {
        if (bad != null && bad.frames.any() && chosen.test(bad)) {
            publish(new CorruptPackets(connection, sender, bad));
            if (isOver) {
                bad.endSpell();
            }
        }
    }

    /** Reports all that is still open, then the connection. Late packets are still recognised for a while. */
    public final void close() {
        close(/* isRemembered= */ !owner.hasEnded);
    }

    final void close(boolean isRemembered) {
        if (closed) {
            return;
        }
        flush();
        if (connection.state == ConnectionState.OPEN && connection.ending != null) {
            connection.state = ConnectionState.CLOSED;
        }
        tellCorruption(bad -> true, false);
        owner.reviews.end(review);
        closed = true;
        ConnectionListener last = listener;
        listener = ConnectionListener.NONE;
        long turn = owner.retire(this);
        last.closed();
        owner.freePlaceOf(connection);
        if (!isRemembered) {
            forget();
        }
        if (!isRemembered || leaveRemains(turn)) {
            owner.closed.letGoOf(turn);
        }
    }

    /** Puts what its late packets need in its place in the tracker's tables. Returns false if it stays there whole. */
    protected boolean leaveRemains(long turn) {
        return false;
    }

    /** Settles open operations and stalls, and the connection's state. */
    protected abstract void flush();

    /** The transport's part of {@link #advanceTo}. */
    protected abstract boolean tick(long now);

    /** Within a review: publishes the stalls and waits that are under way. */
    protected abstract void tellSoFar(long now);

    /** The operations that have no row yet. */
    protected abstract Stream<Operation> unsettled();

    /** Whether a sender is in the middle of sending something again. */
    protected abstract boolean isStalled();

    /** Takes the closed connection out of its tracker's tables. */
    protected abstract void forget();

    public final void checkAlignment(Operation atomic, String addressField) {
        if (atomic.address % Long.BYTES != 0) {
            publish(Breached.by(
                            atomic.from,
                            connection,
                            Breach.ATOMIC_ALIGNMENT,
                            atomic.dataEnd(),
                            Sentence.of("sent an atomic for address {seen}, where one that is aligned to {due} is due")
                                    .memoryAddress(atomic.address)
                                    .count(Long.BYTES, "byte"))
                    .marking(addressField));
        }
    }

    public final void carried(Operation message, long offset, Payload part, boolean lacksStart, boolean isCorrupt) {
        if (owner.carried.isWanted()) {
            owner.carried.publish(new Carried(message, offset, part, lacksStart, isCorrupt));
        }
    }
}
