package org.rdmascope.transport;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.rdmascope.model.Address;
import org.rdmascope.model.BudgetUse;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.budget.Budgets;
import org.rdmascope.transport.event.Carried;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.ConnectionListener;
import org.rdmascope.transport.event.Glance;
import org.rdmascope.transport.event.Offered;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.Reviews;
import org.rdmascope.transport.event.Tick;

/** Numbers the connections of all transports, keeps them within their budget, and lets time pass for them. */
public final class Connections {
    /** A closed connection's packets may still come for this long. */
    public static final long LATE_NANOS = 2 * TrackedConnection.SECOND;

    private static final int REMEMBERED_IN_FULL_HEAP = 256;

    /** So many closed connections may stay in the list of those awake, where the collector has to copy them. */
    private static final int SLACK = 16;

    public final FrameNotes notes;
    public final Budgets budgets;
    public final Bus events;

    /** Of the packet in hand; its tracker fills it in. */
    public final Passage passage = new Passage(new IbPacket());

    final Bus.Channel<Carried> carried;
    final Bus.Channel<Offered> offers;
    final Reviews reviews;
    final Lingering lingering;
    final ClosedConnections closed = new ClosedConnections();

    private final Function<Connection, ConnectionListener> listeners;
    private final Bus.Channel<ConnectionResult.Began> beginnings;
    private final Bus.Channel<Opened> openings;
    private final Bus.Channel<BudgetUse> budgetUses;
    private final OpenConnections open = new OpenConnections();
    private final Stillness stillness = new Stillness(open);

    private int mostOpen;

    /** Whether the capture is over, so that no late packet can come. */
    boolean hasEnded;

    /** Until then, a packet may be of a closed connection that had to be forgotten. */
    private long forgottenUntil = Long.MIN_VALUE;

    private List<TrackedConnection> awake = new ArrayList<>();
    private int compactAt = SLACK;
    private long nextSweep = Long.MIN_VALUE;
    private int count;
    private long present;

    public Connections(Context context, Function<Connection, ConnectionListener> listeners) {
        notes = context.notes();
        budgets = context.budgets();
        events = context.events();
        reviews = context.reviews();
        carried = events.channel(Carried.class);
        offers = events.channel(Offered.class);
        openings = events.channel(Opened.class);
        lingering = new Lingering(budgets.answered.limit());
        beginnings = context.results().channel(ConnectionResult.Began.class);
        budgetUses = context.results().channel(BudgetUse.class);
        this.listeners = listeners;
        events.on(Glance.class, glance -> open.list().forEach(tracked -> tracked.glance(glance)));
    }

    public Connection create(
            Transport transport, Service service, Setup setup, Address active, Address passive, Packet first) {
        return new Connection(++count, transport, service, setup, active, passive, first.moment());
    }

    ConnectionListener admit(TrackedConnection tracked, Connection connection) {
        budgets.connections.take(1);
        while (open.size() > 0 && budgets.connections.isExceeded()) {
            TrackedConnection stillest = stillness.stillest();
            budgets.connections.reachedAt(stillest.connection);
            stillest.close(/* isRemembered= */ false);
        }
        open.add(tracked);
        mostOpen = Math.max(mostOpen, open.size());
        if (connection.setup == Setup.INFERRED && present <= forgottenUntil) {
            budgets.closedConnections.reachedAt(connection);
        }
        if (beginnings.isWanted()) {
            beginnings.publish(new ConnectionResult.Began(
                    connection.id, connection.end(Side.ACTIVE).address, connection.end(Side.PASSIVE).address, present));
        }
        openings.publish(new Opened(connection));
        return listeners.apply(connection);
    }

    /** Returns its turn among the closed. */
    long retire(TrackedConnection tracked) {
        open.remove(tracked.connection);
        budgets.connections.release(1);
        if (hasEnded) {
            return -1;
        }
        long turn = closed.add(tracked);
        long remembered = budgets.closedConnections.limit();
        long most = budgets.connections.isShortOfHeap() ? REMEMBERED_IN_FULL_HEAP : remembered + mostOpen;
        while (closed.size() > most || (closed.size() > remembered && closed.oldestIsLateUntil() < present)) {
            forgottenUntil = Math.max(forgottenUntil, closed.oldestIsLateUntil());
            closed.forgetOldest();
        }
        return turn;
    }

    /** Whether the connection that was closed in this turn is still known. */
    public boolean remembers(long turn) {
        return closed.remembers(turn);
    }

    /** After every stage has let go of it. */
    void freePlaceOf(Connection connection) {
        open.freePlaceOf(connection);
    }

    void wake(TrackedConnection tracked) {
        if (awake.size() >= compactAt) {
            awake.removeIf(TrackedConnection::isClosed);
            compactAt = 2 * awake.size() + SLACK;
        }
        tracked.awake = true;
        awake.add(tracked);
    }

    /** Sweeps on whole seconds, so that an idle live capture and a later reading of its file decide alike. */
    public void advanceTo(long time, Consumer<RuntimeException> bugs) {
        present = time;
        if (time < nextSweep) {
            return;
        }
        long now = time - Math.floorMod(time, TrackedConnection.SECOND);
        nextSweep = now + TrackedConnection.SECOND;
        List<TrackedConnection> due = awake;
        awake = new ArrayList<>();
        for (TrackedConnection tracked : due) {
            tracked.awake = false;
            try {
                if (!tracked.isClosed() && tracked.advanceTo(now)) {

                    wake(tracked);
                }
            } catch (RuntimeException e) {
                bugs.accept(e);
            }
        }
        close(stillness.over(now), bugs);
        try {
            events.publish(new Tick(now));
        } catch (RuntimeException e) {
            bugs.accept(e);
        }
        if (budgetUses.isWanted()) {
            budgets.all().forEach(budget -> budgetUses.publish(budget.use()));
        }
    }

    /** The time that the analysis has reached. */
    long now() {
        return present;
    }

    public void closeAll(long end, Consumer<RuntimeException> bugs) {
        present = end;
        hasEnded = true;
        close(open.list(), bugs);
    }

    private static void close(List<TrackedConnection> connections, Consumer<RuntimeException> bugs) {
        for (TrackedConnection tracked : connections) {
            try {
                tracked.close();
            } catch (RuntimeException e) {
                bugs.accept(e);
            }
        }
    }

    public int count() {
        return count;
    }
}
