package org.rdmascope.output.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.OperationResult;
import org.rdmascope.protocol.spi.DataLayout;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.FrameSource;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Carried;
import org.rdmascope.transport.event.Gap;
import org.rdmascope.transport.event.Operation;

/** Reads the bytes of messages and commands out of a capture, each byte once and in order. Memory does not grow with them. */
public final class DataReader {
    /** The capture is read twice, except to follow a connection. */
    public interface Opener {
        FrameSource open() throws IOException;
    }

    public interface Receiver {
        void extract(Extract extract) throws IOException;

        /** While a connection is followed: whole messages may be missing here. */
        default void gap(Address sender, long frame) throws IOException {}
    }

    /** What was asked for is not in the capture. */
    public static final class Absent extends IOException {
        private static final long serialVersionUID = 1;

        Absent(String reason) {
            super(reason);
        }
    }

    private final Opener capture;
    private final Options options;
    private final BooleanSupplier cancelled;

    public DataReader(Opener capture, Options options, BooleanSupplier cancelled) {
        this.capture = capture;
        this.options = options;
        this.cancelled = cancelled;
    }

    /** One reading. The engine would take what its listeners throw for its own bugs, so that is kept and thrown afterwards. */
    private final class Pass {
        final Bus events = new Bus();
        private @Nullable RuntimeException failure;

        /** Why the capture could not be read to its end. */
        private @Nullable IOException damage;

        void run(BooleanSupplier isDone) throws IOException {
            // Only for a reader of these results does each operation keep its frames.
            Engine engine = new Engine(options, new Bus().on(OperationResult.class, row -> {}), null);
            for (Class<?> type : List.of(Carried.class, Operation.class, DataLayout.class, Gap.class, Closed.class)) {
                forward(type, engine);
            }
            try (FrameSource source = capture.open()) {
                try {
                    engine.run(source, () -> failure != null || isDone.getAsBoolean() || cancelled.getAsBoolean());
                } catch (CaptureException e) {
                    damage = e;
                }
            }
            if (failure instanceof UncheckedIOException unchecked) {
                throw Objects.requireNonNull(unchecked.getCause());
            } else if (failure != null) {
                throw failure;
            }
        }

        /** By the type that was asked for, since an event may be of a subclass. */
        private <T> void forward(Class<T> type, Engine engine) {
            Bus.Channel<T> channel = events.channel(type);
            if (!channel.isWanted()) {
                return;
            }
            engine.events().on(type, event -> {
                try {
                    if (failure == null) {
                        channel.publish(event);
                    }
                } catch (RuntimeException e) {
                    failure = e;
                }
            });
        }

        IOException absent(String what) {
            return damage != null ? damage : new Absent(what);
        }
    }

    /** A TCP segment may hold several messages, of which {@code choice} counts from 1. Returns how many the frame is part of. */
    public int message(long frame, int choice, Receiver receiver) throws IOException {
        List<Operation> found = new ArrayList<>();
        Pass search = new Pass();
        search.events.on(Operation.class, message -> {
            if (Follower.hasData(message) && message.result().frames().contains(frame)) {
                found.add(message);
            }
        });
        search.run(() -> !found.isEmpty());
        if (choice > found.size()) {
            throw search.absent("frame " + frame
                    + (found.isEmpty()
                            ? " is no part of a Send, a WRITE or a READ"
                            : " is part of only " + Words.count(found.size(), "message")));
        }
        found.sort(Comparator.<Operation>comparingLong(message -> message.firstFrame)
                .thenComparingLong(message -> message.place));
        MessageId id = MessageId.of(found.get(choice - 1));
        Pass reading = new Pass();
        try (Follower follower = new Follower(
                message -> message.place == id.place() && MessageId.of(message).equals(id), receiver, reading.events)) {
            reading.run(() -> follower.handedOver() > 0);
        }
        return found.size();
    }

    /** The data of the storage command that the frame is part of, in the order of its buffer. */
    public void command(long frame, Receiver receiver) throws IOException {
        List<DataLayout> found = new ArrayList<>();
        Pass search = new Pass();
        search.events.on(DataLayout.class, layout -> {
            if (layout.frames.contains(frame)) {
                found.add(layout);
            }
        });
        search.run(() -> !found.isEmpty());
        // One message may carry several commands, of which seldom more than one has data.
        DataLayout layout = found.stream()
                .min(Comparator.comparing(any -> !any.command().purpose.movesData()))
                .orElseThrow(() -> search.absent("frame " + frame + " is no part of a storage command"));
        try (CommandData data = new CommandData(layout)) {
            Pass reading = new Pass();
            data.watch(reading.events);
            reading.run(data::isDone);
            receiver.extract(data.extract());
        }
    }

    /** Every Send, WRITE and READ response of the connection with this id, in the order in which they begin. */
    public void connection(int id, Receiver receiver) throws IOException {
        List<Closed> closed = new ArrayList<>(1);
        Pass reading = new Pass();
        reading.events
                .on(Closed.class, any -> {
                    if (any.connection().id == id) {
                        closed.add(any);
                    }
                })
                .on(Gap.class, gap -> {
                    try {
                        if (gap.connection().id == id) {
                            receiver.gap(gap.connection().end(gap.sender()).address, gap.frame());
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        try (Follower unused = new Follower(message -> message.connection.id == id, receiver, reading.events)) {
            reading.run(() -> !closed.isEmpty());
        }
        if (closed.isEmpty() || reading.damage != null) {
            throw reading.absent("the capture has no connection " + id);
        }
    }
}
