package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.Scratch;

/** The answer to a {@link RowQuery}: places in a {@link RowLog}, kept on disk. */
public final class RowSelection<R> implements Closeable {
    private final RowLog<R> log;
    private final @Nullable Order order;

    /** The order of a table in which the user has chosen none, where that is not the log's. */
    public interface Ranking<R> {
        Function<Row<R>, long[]> of(RowLog<R> log) throws IOException;
    }

    private RowSelection(RowLog<R> log, @Nullable Order order) {
        this.log = log;
        this.order = order;
    }

    /** Every row in the log's order, also those still to come. */
    public static <R> RowSelection<R> all(RowLog<R> log) {
        return new RowSelection<>(log, null);
    }

    /** Of the rows that the log has now. Interrupting the thread stops it. */
    public static <R> RowSelection<R> of(
            RowLog<R> log, RowQuery<R> query, @Nullable Ranking<R> natural, Scratch scratch) throws IOException {
        if (natural == null && query.equals(RowQuery.all())) {
            return all(log);
        }
        Predicate<R> wanted = query.test(log.kind());
        Function<Row<R>, long[]> keys = keys(log, query.sortKey(), natural);
        return new RowSelection<>(
                log,
                Order.of(
                        sort -> log.reader().scan(query.within(), row -> {
                            if (wanted.test(row.value())) {
                                sort.add(keys.apply(row), row.index());
                            }
                            return true;
                        }),
                        query.descending(),
                        scratch));
    }

    private static <R> Function<Row<R>, long[]> keys(RowLog<R> log, String sortKey, @Nullable Ranking<R> natural)
            throws IOException {
        if (sortKey.isEmpty()) {
            return natural == null ? row -> SortKey.UNKNOWN : natural.of(log);
        }
        Column<R> column = log.kind().column(sortKey);
        return row -> SortKey.of(column.value().apply(row.value()));
    }

    public long size() {
        return order == null ? log.size() : order.size();
    }

    /** The place in the log of the row at this position. */
    public long place(long position) throws IOException {
        return order == null ? position : order.place(position);
    }

    public BitSet placesOf(BitSet positions) throws IOException {
        BitSet places = new BitSet();
        for (int position = positions.nextSetBit(0);
                position >= 0 && position < size();
                position = positions.nextSetBit(position + 1)) {
            Interrupts.check();
            places.set((int) place(position));
        }
        return places;
    }

    /** Where the log's row stands here, or {@link Order#ABSENT}. */
    public long positionOf(long place) throws IOException {
        return order != null ? order.positionOf(place) : place < log.size() ? place : Order.ABSENT;
    }

    /** Writes the rows as the command line does. Interrupting the thread stops it. */
    public long export(RowWriter.Format format, OutputStream out) throws IOException {
        List<Column<R>> columns = RowWriter.columns(log.kind().table(), format);
        RowWriter<R> writer = RowWriter.open(columns, format, out);
        RowLog<R>.Reader reader = log.reader();
        long size = size();
        for (long position = 0; position < size; position++) {
            Interrupts.check();
            writer.row(reader.get(place(position)).value());
        }
        writer.flush();
        return size;
    }

    @Override
    public void close() throws IOException {
        if (order != null) {
            order.close();
        }
    }
}
