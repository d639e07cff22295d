package org.rdmascope.track;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.rdmascope.decode.Address;
import org.rdmascope.decode.Packet;
import org.rdmascope.decode.Service;
import org.rdmascope.decode.Transport;
import org.rdmascope.dissect.Notes;
import org.rdmascope.event.Budgets;
import org.rdmascope.event.Connection;
import org.rdmascope.event.ConnectionListener;
import org.rdmascope.event.Moment;

/** Numbers the connections of all transports, keeps them within their budget, and lets time pass for them. */
public final class Connections {
    /** Closed connections are remembered so that their late packets start no new ones. */
    private static final int REMEMBERED = 8192;

    public final Notes notes;
    public final Budgets budgets;
    private final Function<Connection, ConnectionListener> listeners;
    private final Set<Tracked> open = new LinkedHashSet<>();
    private final Deque<Tracked> closed = new ArrayDeque<>();
    private List<Tracked> awake = new ArrayList<>();
    private int compactAt = 1024;
    private long nextSweep = Long.MIN_VALUE;
    private int count;

    public Connections(Notes notes, Budgets budgets, Function<Connection, ConnectionListener> listeners) {
        this.notes = notes;
        this.budgets = budgets;
        this.listeners = listeners;
    }

    public Connection create(
            Transport transport,
            Service service,
            Connection.Setup setup,
            Address active,
            Address passive,
            Packet first) {
        return new Connection(++count, transport, service, setup, active, passive, Moment.of(first));
    }

    ConnectionListener admit(Tracked tracked, Connection connection) {
        budgets.connections.take(1);
        if (budgets.connections.isExceeded()) {
            Tracked oldest = open.iterator().next();
            budgets.connections.reachedAt(oldest.connection);
            oldest.close();
            oldest.forget();
        }
        open.add(tracked);
        return listeners.apply(connection);
    }

    void retire(Tracked tracked) {
        open.remove(tracked);
        budgets.connections.release(1);
        closed.add(tracked);
        if (closed.size() > REMEMBERED) {
            closed.remove().forget();
        }
    }

    void wake(Tracked tracked) {
        if (awake.size() >= compactAt) {
            awake.removeIf(Tracked::isClosed);
            compactAt = 2 * awake.size() + 1024;
        }
        tracked.awake = true;
        awake.add(tracked);
    }

    /** Sweeps on whole seconds, so that an idle live capture and a later reading of its file decide alike. */
    public void advanceTo(long time, Consumer<RuntimeException> bugs) {
        if (time < nextSweep) {
            return;
        }
        long now = time - Math.floorMod(time, Tracked.SECOND);
        nextSweep = now + Tracked.SECOND;
        List<Tracked> due = awake;
        awake = new ArrayList<>();
        for (Tracked tracked : due) {
            tracked.awake = false;
            try {
                boolean waiting = !tracked.isClosed() && tracked.tick(now);
                if ((tracked.listener().tick(now) || waiting) && !tracked.isClosed()) {
                    wake(tracked);
                }
            } catch (RuntimeException e) {
                bugs.accept(e);
            }
        }
    }

    public void closeAll(Consumer<RuntimeException> bugs) {
        for (Tracked tracked : new ArrayList<>(open)) {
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
