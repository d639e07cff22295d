package org.rdmascope.diagnosis.contrast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Surroundings;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.OperationResult;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Opened;
import org.rdmascope.transport.event.Operation;
import org.rdmascope.transport.event.PerConnection;
import org.rdmascope.transport.event.Tick;

/**
 * Keeps what failures are compared with. Healthy traffic pays only for a short memory of each two hosts' successes, which a
 * failure takes over. Hosts that have no part in it are never compared, so they change nothing.
 */
public final class Incidents {
    private static final int MOST_OPEN = 32;
    private static final int MOST_IDLE_PAIRS = 512;
    private static final int REMEMBERED = 128;
    private static final int REMEMBERED_IN_ALL = 16_384;

    /** The latest successes, each with its count among all. */
    private static final class Latest<T> {
        private final List<T> items = new ArrayList<>();
        private long[] counts = {};
        private int next;

        void add(T item, long count, int depth) {
            if (items.size() > depth) {
                items.subList(depth, items.size()).clear();
            }
            next = next < depth ? next : 0;
            if (next == counts.length) {
                counts = Arrays.copyOf(counts, 2 * next + 2);
            }
            if (next == items.size()) {
                items.add(item);
            } else {
                items.set(next, item);
            }
            counts[next++] = count;
        }

        void since(long count, Consumer<T> taker) {
            for (int i = 0; i < items.size(); i++) {
                if (counts[i] >= count) {
                    taker.accept(items.get(i));
                }
            }
        }
    }

    private static final class Memory {
        final Latest<Operation> operations = new Latest<>();
        final Latest<Command> commands = new Latest<>();
        int connections;
    }

    private final Map<HostPair, Memory> memories = new LinkedHashMap<>();

    /** The pairs with no open connection, the longest idle first. */
    private final Set<HostPair> idle = new LinkedHashSet<>();

    private final List<Incident> open = new ArrayList<>();
    private final Surroundings around;
    private final CaptureFacts capture;
    private final long lifetime;
    private final PerConnection<Memory> byConnection = new PerConnection<>();
    private long successes;

    /** With many pairs of hosts, each is remembered less far back. */
    private int depth = REMEMBERED;

    /** A failure joins the incident of its hosts for up to {@code lifetime} after the one before. */
    public Incidents(Surroundings around, CaptureFacts capture, long lifetime) {
        this.around = around;
        this.capture = capture;
        this.lifetime = lifetime;
    }

    public void watch(Bus events) {
        events.on(Operation.class, this::operation)
                .on(Command.class, this::command)
                .on(Closed.class, ended -> closed(ended.connection()))
                .on(
                        Opened.class,
                        opened -> open.forEach(incident -> {
                            if (incident.concerns(opened.connection())) {
                                incident.add(opened.connection());
                            }
                        }))
                .on(Tick.class, tick -> open.removeIf(incident -> incident.quietFor(tick.now()) > lifetime));
    }

    private void operation(Operation operation) {
        if (operation.status == OperationResult.Status.OK) {
            memoryOf(operation.connection).operations.add(operation, successes++, depth);
            for (int i = 0; i < open.size(); i++) {
                if (takes(open.get(i), operation.connection)) {
                    open.get(i).worked(operation);
                }
            }
        }
    }

    private void command(Command command) {
        if (command.status != null && command.status.succeeded() && !command.hasStalled()) {
            memoryOf(command.connection).commands.add(command, successes++, depth);
            for (int i = 0; i < open.size(); i++) {
                if (takes(open.get(i), command.connection)) {
                    open.get(i).worked(command);
                }
            }
        }
    }

    private boolean takes(Incident incident, Connection connection) {
        boolean isWatching = incident.isWatching(capture.now);
        incident.takenUntil = isWatching ? successes : incident.takenUntil;
        return isWatching && incident.concerns(connection);
    }

    private Memory memoryOf(Connection connection) {
        Memory memory = byConnection.get(connection);
        if (memory == null) {
            memory = memories.computeIfAbsent(connection.hosts(), unused -> new Memory());
            memory.connections++;
            depth = Math.max(1, Math.min(REMEMBERED, REMEMBERED_IN_ALL / memories.size()));
            idle.remove(connection.hosts());
            byConnection.put(connection, memory);
        }
        return memory;
    }

    private void closed(Connection connection) {
        Memory memory = byConnection.remove(connection);
        if (memory != null
                && --memory.connections == 0
                && idle.add(connection.hosts())
                && idle.size() > MOST_IDLE_PAIRS) {
            HostPair oldest = idle.iterator().next();
            idle.remove(oldest);
            memories.remove(oldest);
        }
    }

    /** The incident of a failure, or of one that is under review. Null if too many are open. */
    public @Nullable Incident of(Trial failure) {
        Connection connection = failure.connection();
        Incident incident = open.stream()
                .filter(known -> known.adjoins(connection))
                .findFirst()
                .orElse(null);
        if (incident == null) {
            if (open.size() == MOST_OPEN) {
                return null;
            }
            incident = new Incident();
            open.add(incident);
            around.onTheSameLink(connection).forEach(incident::add);
        }
        join(incident, failure);
        return incident;
    }

    public void join(Incident incident, Trial failure) {
        if (!incident.isWatching(capture.now) && incident.takenUntil < successes) {
            recall(incident, incident.takenUntil, hosts -> incident.has(hosts.lower()) || incident.has(hosts.higher()));
        }
        for (Address host : List.of(failure.sender().address, failure.receiver().address)) {
            if (incident.widen(host)) {
                recall(
                        incident,
                        0,
                        hosts -> hosts.has(host)
                                && !incident.has(hosts.lower().equals(host) ? hosts.higher() : hosts.lower()));
                around.touching(host).forEach(incident::add);
            }
        }
        incident.takenUntil = successes;
        incident.touch(capture.now);
    }

    private void recall(Incident incident, long since, Predicate<HostPair> wanted) {
        memories.forEach((hosts, memory) -> {
            if (wanted.test(hosts)) {
                memory.operations.since(since, incident::worked);
                memory.commands.since(since, incident::worked);
            }
        });
    }
}
