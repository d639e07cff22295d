package org.rdmascope.transport;

import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Side;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Offered;
import org.rdmascope.transport.event.Passage;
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
    private boolean closed;

    /** Whether it is in the list of those that the next sweep visits. */
    boolean awake;

    protected TrackedConnection(Connections owner, Connection connection) {
        this.owner = owner;
        this.connection = connection;
        notes = owner.notes;
        budgets = owner.budgets;
        passage = owner.passage;
        listener = owner.admit(this, connection);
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

    /** Counts answered requests that are kept in case they are sent again. Returns how many all connections keep. */
    public final int linger(int more) {
        owner.lingering += more;
        return owner.lingering;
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
        owner.events.publish(new Offered(connection, side, offer));
    }

    public final void gap(Side sender, Gap.Cause cause, long amount, long frame, boolean losesResponses) {
        if (!closed) {
            connection.hasGaps = true;
            if (cause == Gap.Cause.ACKNOWLEDGED || cause == Gap.Cause.UNPROVEN) {
                connection.holes++;
                connection.missing += amount;
            }
            connection.lastGapFrame = cause == Gap.Cause.LOST ? connection.lastGapFrame : connection.lastFrame;
            // What follows a lost packet never reaches the program, though it passed the tap.
            connection.wantsPayloads &= cause != Gap.Cause.LOST;

            Gap gap = new Gap(connection, sender, cause, amount, frame, losesResponses);
            listener.gap(gap);
            publish(gap);
        }
    }

    /** For what only the checks need to hear of. */
    public final void publish(Record event) {
        if (!closed) {
            owner.events.publish(event);
        }
    }

    /** Reports all that is still open, then the connection. Late packets are still recognised for a while. */
    public final void close() {
        if (closed) {
            return;
        }
        flush();
        if (connection.state == ConnectionState.OPEN && connection.ending != null) {
            connection.state = ConnectionState.CLOSED;
        }
        closed = true;
        ConnectionListener last = listener;
        listener = ConnectionListener.NONE;
        owner.retire(this);
        last.closed();
        connection.active.dropPrivateData();
        connection.passive.dropPrivateData();
    }

    /** Settles open operations and stalls, and the connection's state. */
    protected abstract void flush();

    /** Lets time pass. Returns whether something is still waiting for it. */
    protected abstract boolean tick(long now);

    /** Takes the closed connection out of its tracker's tables. */
    protected abstract void forget();
}
