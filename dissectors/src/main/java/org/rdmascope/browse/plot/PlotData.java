package org.rdmascope.browse.plot;

import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.Levels;
import org.rdmascope.model.Side;
import org.rdmascope.model.Sides;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.source.Frame;
import org.rdmascope.store.Scratch;
import org.rdmascope.wire.gen.Fields;

/** The samples behind the plots, on disk. The engine's thread adds them, and any number of threads plot meanwhile. */
public final class PlotData implements Closeable {
    private final PointLog packets;
    private final PointLog reads;
    private final PointLog commands;
    private final Point point = new Point();
    private final FieldReader connectionId = FieldReader.of(Fields.RDMA_CONNECTION);
    private final FieldReader sender = FieldReader.of(Fields.RDMA_SIDE);
    private final FieldReader resent = FieldReader.of(Fields.RDMA_RETRANSMISSION);
    private final FieldReader kind = FieldReader.of(Fields.RDMA_KIND);
    private final FieldReader sequence = FieldReader.of(Fields.RDMA_SEQUENCE);
    private final FieldReader answered = FieldReader.of(Fields.RDMA_ANSWERED_SEQUENCE);

    /** The earliest and the latest time. */
    public record Extent(long from, long to) {}

    private final AtomicLong earliest = new AtomicLong(Long.MAX_VALUE);
    private final AtomicLong latest = new AtomicLong(Long.MIN_VALUE);

    public PlotData(Scratch scratch) throws IOException {
        packets = new PointLog(scratch);
        reads = new PointLog(scratch);
        commands = new PointLog(scratch);
    }

    public void packet(DissectedFrame packet) {
        long connection = first(connectionId, packet);
        if (connection <= 0) {
            return;
        }
        Frame frame = packet.frame();
        start((int) connection, first(sender, packet) == 0 ? Side.ACTIVE : Side.PASSIVE, frame.time, frame.number);
        point.extra = packet.length();
        if (first(resent, packet) >= 0) {
            point.mark = Plot.Mark.RETRANSMISSION;
        }
        point.answers = first(answered, packet) >= 0;
        long number = first(point.answers ? answered : sequence, packet);
        point.value = number < 0 ? Point.NO_VALUE : number;
        if (point.answers && FrameKind.numbered(first(kind, packet)).objects()) {
            point.mark = Plot.Mark.REFUSAL;
        }
        packets.add(point);
        earliest.lazySet(Math.min(earliest.get(), frame.time));
        latest.lazySet(Math.max(latest.get(), frame.time));
    }

    private static long first(FieldReader field, DissectedFrame packet) {
        Values values = field.read(packet);
        return values.count() == 0 ? -1 : values.number(0);
    }

    public void reads(Levels.Reads level) {
        start(level.connection(), level.reader(), level.at().time(), level.at().frame());
        point.value = level.count();
        point.extra = Math.max(0, level.limit() + 1);
        reads.add(point);
    }

    public void command(CommandResult command) {
        OptionalLong latency = command.latency();
        if (latency.isPresent()) {
            start(
                    command.connection(),
                    command.side(),
                    command.sent().time(),
                    command.sent().frame());
            point.value = latency.getAsLong();
            point.mark = command.hasFailed() ? Plot.Mark.REFUSAL : Plot.Mark.NONE;
            commands.add(point);
        }
    }

    private void start(int connection, Side side, long time, long frame) {
        point.connection = connection;
        point.side = side;
        point.time = time;
        point.frame = frame;
        point.value = Point.NO_VALUE;
        point.answers = false;
        point.mark = Plot.Mark.NONE;
        point.extra = 0;
    }

    /** Grows with every sample. */
    public long version() {
        return packets.size() + reads.size() + commands.size();
    }

    /** Of the packets of all connections; null if there are none. */
    public @Nullable Extent extent() {
        long to = latest.get();
        return to == Long.MIN_VALUE ? null : new Extent(earliest.get(), to);
    }

    /** Up to {@code count} of the connection's frames after this one, or before it if negative, in rising order. */
    public long[] neighbours(int connection, long frame, int count) throws IOException {
        return packets.neighbours(connection, frame, count);
    }

    /** Of one connection or, with 0, of all. Interrupting the thread stops it. */
    public Plot plot(Plot.Measure measure, int connection, long from, long to, int columns) throws IOException {
        Sides<Binner> sides = new Sides<>(new Binner(from, to, columns), new Binner(from, to, columns));
        switch (measure) {
            case READS ->
                reads.scan(connection, Long.MIN_VALUE, to, sample -> {
                    Binner binner = sides.of(sample.side);
                    binner.limit = sample.extra - 1L;
                    if (sample.time < from) {
                        binner.before = sample.value;
                    } else {
                        binner.add(sample, sample.value, Plot.Mark.NONE);
                    }
                });
            case SEQUENCE ->
                packets.scan(connection, from, to, sample -> {
                    if (sample.value != Point.NO_VALUE) {
                        sides.of(sample.answers ? sample.side.peer() : sample.side)
                                .add(sample, sample.value, sample.mark);
                    }
                });
            case THROUGHPUT ->
                packets.scan(
                        connection,
                        from,
                        to,
                        sample -> sides.of(sample.side).add(sample, (long) Byte.SIZE * sample.extra, Plot.Mark.NONE));
            case LATENCY ->
                commands.scan(
                        connection, from, to, sample -> sides.of(sample.side).add(sample, sample.value, sample.mark));
        }
        boolean rate = measure == Plot.Measure.THROUGHPUT;
        return new Plot(
                measure,
                from,
                to,
                columns,
                new Sides<>(sides.active().series(rate), sides.passive().series(rate)));
    }

    @Override
    public void close() throws IOException {
        try (packets;
                reads) {
            commands.close();
        }
    }
}
