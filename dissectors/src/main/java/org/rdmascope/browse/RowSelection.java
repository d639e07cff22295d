package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.Scratch;

/** The answer to a {@link RowQuery}: places in a {@link RowLog}, kept on disk. */
public final class RowSelection implements Closeable {
    private final RowLog<?> log;
    private final @Nullable NumberLog places;

    private RowSelection(RowLog<?> log, @Nullable NumberLog places) {
        this.log = log;
        this.places = places;
    }

    /** Every row in the log's order, also those still to come. */
    public static RowSelection all(RowLog<?> log) {
        return new RowSelection(log, null);
    }

    /** Of the rows that the log has now. Interrupting the thread stops it. */
    public static RowSelection of(RowLog<?> log, RowQuery query, Scratch scratch) throws IOException {
        if (query.equals(RowQuery.ALL)) {
            return all(log);
        }
        NumberLog places = scratch.numbers();
        try (DiskSort sort = new DiskSort(scratch, DiskSort.RUN)) {
            long size = log.size();
            Predicate<Row> wanted = query.test(log.table());
            SortKeys keys = new SortKeys(log, size, query.sortKey(), query.descending());
            RowLog<?>.Reader reader = log.reader();
            for (long index = 0; index < size; index++) {
                Interrupts.check();
                Row row = reader.get(index);
                if (wanted.test(row)) {
                    sort.add(query.sortKey().isEmpty() ? 0 : keys.of(row), index);
                }
            }
            sort.drainTo(places);
            return new RowSelection(log, places);
        } catch (IOException | RuntimeException e) {
            places.close();
            throw e;
        }
    }

    public long size() {
        return places == null ? log.size() : places.size();
    }

    /** The place in the log of the row at this position. */
    public long place(long position) throws IOException {
        return places == null ? position : places.get(position);
    }

    /** Where the log's row stands here, or -1. */
    public long positionOf(long place) throws IOException {
        if (places == null) {
            return place < log.size() ? place : -1;
        }
        ByteBuffer page = ByteBuffer.allocate(1 << 16);
        for (long position = 0; position < places.size(); ) {
            for (places.read(position, page); page.hasRemaining(); position++) {
                if (page.getLong() == place) {
                    return position;
                }
            }
        }
        return -1;
    }

    /** Writes the rows as the command line does. Interrupting the thread stops it. */
    public long export(RowWriter.Format format, Writer out) throws IOException {
        return export(log, format, out);
    }

    private <R> long export(RowLog<R> rows, RowWriter.Format format, Writer out) throws IOException {
        List<Column<R>> columns = RowWriter.columns(rows.table(), format);
        RowWriter writer = RowWriter.open(columns, format, out);
        RowLog<R>.Reader reader = rows.reader();
        long size = size();
        for (long position = 0; position < size; position++) {
            Interrupts.check();
            Row row = reader.get(place(position));
            writer.row(columns.stream().map(column -> row.cell(column.key())).toList());
        }
        writer.flush();
        return size;
    }

    @Override
    public void close() throws IOException {
        if (places != null) {
            places.close();
        }
    }
}
