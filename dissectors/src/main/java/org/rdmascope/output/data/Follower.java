package org.rdmascope.output.data;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Predicate;
import org.rdmascope.model.Bus;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.OperationResult.Status;
import org.rdmascope.transport.event.Carried;
import org.rdmascope.transport.event.Operation;

/** Hands over the messages of one connection in the order in which they begin, each as soon as it is whole or over. */
final class Follower implements Closeable {
    /** Past this many, those that are ready no longer wait behind one that is not. */
    private static final int MOST_WAITING = 256;

    private final Predicate<Operation> wanted;
    private final DataReader.Receiver receiver;
    private final Deque<Gathering> waiting = new ArrayDeque<>();

    /** The messages that are not over. Those that have been handed over have no gathering. */
    private final IdentityHashMap<Operation, Optional<Gathering>> open = new IdentityHashMap<>();

    private long handedOver;

    Follower(Predicate<Operation> wanted, DataReader.Receiver receiver, Bus events) {
        this.wanted = wanted;
        this.receiver = receiver;
        events.on(Carried.class, this::carried).on(Operation.class, this::finished);
    }

    static boolean hasData(Operation message) {
        return !message.kind.needsResponse() || message.kind == OperationKind.READ;
    }

    long handedOver() {
        return handedOver;
    }

    private Optional<Gathering> gatheringOf(Operation message) {
        return open.computeIfAbsent(message, unused -> {
            waiting.add(new Gathering(message));
            return Optional.of(waiting.getLast());
        });
    }

    private void carried(Carried carried) {
        Operation message = carried.message();
        if (wanted.test(message) && (message.status == Status.UNKNOWN || open.containsKey(message))) {
            gatheringOf(message).ifPresent(gathering -> gathering.put(carried));
            handOver();
        }
    }

    private void finished(Operation message) {
        if (wanted.test(message) && hasData(message)) {
            Optional<Gathering> unused = gatheringOf(message);
            open.remove(message);
            handOver();
        }
    }

    private void handOver() {
        for (Iterator<Gathering> oldestFirst = waiting.iterator(); oldestFirst.hasNext(); ) {
            Gathering next = oldestFirst.next();
            if (open.containsKey(next.message) && !next.isWhole()) {
                if (waiting.size() > MOST_WAITING) {
                    continue;
                }
                return;
            }
            oldestFirst.remove();
            open.replace(next.message, Optional.empty());
            handedOver++;
            try (next) {
                receiver.extract(next.extract());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Gathering rest : waiting) {
            rest.close();
        }
    }
}
