package org.rdmascope.browse.commands;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import org.rdmascope.browse.Extent;
import org.rdmascope.browse.Row;
import org.rdmascope.browse.RowLog;
import org.rdmascope.browse.RowQuery;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/** The few numbers of each command that drawings need, on disk, so that a zoom decodes no row. Any thread may scan it. */
public final class CommandIndex implements Closeable {
    private static final int BLOCK = 4096;
    private static final int WORDS = 5;
    private static final int MATCHES = 1;
    private static final int TIMED = 2;
    private static final int TROUBLED = 4;

    /**
     * @param place its row in the log
     * @param lane no two commands of one connection and lane overlap
     * @param matches whether the table's search keeps it
     * @param isTimed whether its wait counts as a latency
     * @param isTroubled whether it failed or hung
     */
    record Entry(
            long place,
            long id,
            long from,
            long to,
            int connection,
            int lane,
            boolean matches,
            boolean isTimed,
            boolean isTroubled) {
        long nanos() {
            return to - from;
        }
    }

    final RowLog<CommandResult> log;
    private final NumberLog entries;

    /** The time that each block of entries covers. */
    private final List<TimeSpan> blocks = new ArrayList<>();

    private final LongSummaryStatistics latencies = new LongSummaryStatistics();

    private CommandIndex(RowLog<CommandResult> log, Scratch scratch) throws IOException {
        this.log = log;
        entries = scratch.numbers();
    }

    /** Of the rows that the log has now, but for those that await an event. Interrupting the thread stops it. */
    public static CommandIndex of(
            RowLog<CommandResult> log, RowQuery<CommandResult> query, Scratch scratch, DoubleConsumer progress)
            throws IOException {
        CommandIndex index = new CommandIndex(log, scratch);
        try {
            Predicate<CommandResult> matches = query.test(log.kind());
            Lanes lanes = new Lanes();
            double size = (double) log.size();
            log.reader().scan(Extent.ALL, row -> {
                progress.accept((double) row.index() / size);
                if (!row.value().awaitsEvent()) {
                    index.add(row, matches.test(row.value()), lanes);
                }
                return true;
            });
            return index;
        } catch (IOException | RuntimeException e) {
            index.close();
            throw e;
        }
    }

    /** Whether it failed, or stalled and never completed. */
    public static boolean isTroubled(CommandResult command) {
        return command.hasFailed()
                || (command.completed() == null
                        && !command.awaitsEvent()
                        && command.countedLatency().isPresent());
    }

    private void add(Row<CommandResult> row, boolean matches, Lanes lanes) throws IOException {
        CommandResult command = row.value();
        long from = command.sent().time();
        OptionalLong latency = command.countedLatency();
        TimeSpan span = new TimeSpan(
                from, from + Math.max(0, latency.orElse(command.waited().orElse(0))));
        latency.ifPresent(latencies);
        boolean isTroubled = isTroubled(command);

        if (entries.size() % (BLOCK * WORDS) == 0) {
            blocks.add(span);
        }
        blocks.set(blocks.size() - 1, blocks.get(blocks.size() - 1).with(span));
        long flags = (matches ? MATCHES : 0) | (latency.isPresent() ? TIMED : 0) | (isTroubled ? TROUBLED : 0);
        long lane = lanes.take(command.connection(), span);
        entries.addAll(new long[] {
            row.index(), command.id(), from, span.to(), (long) command.connection() << 32 | lane << 8 | flags
        });
    }

    /** Empty without commands. */
    public Optional<TimeSpan> span() {
        return blocks.stream().reduce(TimeSpan::with);
    }

    LatencyScale scale() {
        return latencies.getCount() == 0
                ? LatencyScale.around(1000, 1000)
                : LatencyScale.around(latencies.getMin(), latencies.getMax());
    }

    /** Visits the commands that were outstanding at some time of the span. Interrupting the thread stops it. */
    void scan(TimeSpan span, Consumer<Entry> visitor) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(BLOCK * WORDS * Long.BYTES);
        for (int number = 0; number < blocks.size(); number++) {
            Interrupts.check();
            if (!blocks.get(number).overlaps(span)) {
                continue;
            }
            for (entries.read((long) number * BLOCK * WORDS, block); block.hasRemaining(); ) {
                long place = block.getLong();
                long id = block.getLong();
                long from = block.getLong();
                long to = block.getLong();
                long rest = block.getLong();
                if (from <= span.to() && to >= span.from()) {
                    visitor.accept(new Entry(
                            place,
                            id,
                            from,
                            to,
                            (int) (rest >> 32),
                            (int) rest >>> 8,
                            (rest & MATCHES) != 0,
                            (rest & TIMED) != 0,
                            (rest & TROUBLED) != 0));
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        entries.close();
    }
}
