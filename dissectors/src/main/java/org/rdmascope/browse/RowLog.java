package org.rdmascope.browse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;
import org.rdmascope.store.RecordLog;
import org.rdmascope.store.Scratch;

/** One table's rows on disk. The engine's thread writes them, and any number of threads read them meanwhile. */
public final class RowLog<R> implements Closeable {
    private final Table<R> table;
    private final List<Column<R>> columns = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final CellCodec codec = new CellCodec();
    private final AtomicLong changes = new AtomicLong();
    private final RecordLog records;

    /** Reads rows on one thread. */
    public final class Reader {
        private final RecordLog.Reader in = records.reader();
        private long changesSeen;

        public Row get(long index) throws IOException {
            long now = changes.get();
            if (now != changesSeen) {
                changesSeen = now;
                in.refresh();
            }
            return new Row(index, places, codec.decode(in.get(index)));
        }
    }

    /** {@code more} are columns for front ends alone, which no export has. */
    RowLog(Table<R> table, List<Column<R>> more, Scratch scratch) throws IOException {
        this.table = table;
        columns.addAll(table.columns());
        columns.addAll(more);
        for (Column<R> column : columns) {
            places.put(column.key(), places.size());
        }
        records = scratch.records();
    }

    public Table<R> table() {
        return table;
    }

    public long size() {
        return records.size();
    }

    /** Grows with every row that is added or replaced. */
    public long version() {
        return size() + changes.get();
    }

    public Reader reader() {
        return new Reader();
    }

    void add(R row) {
        put(size(), row);
    }

    void put(long index, R row) {
        write(index, RowWriter.cells(columns, row));
    }

    /** A row of which only some columns are known yet. */
    void putPart(long index, R row, Predicate<String> known) {
        List<Cell> cells = new ArrayList<>();
        for (Column<R> column : columns) {
            cells.add(known.test(column.key()) ? column.value().apply(row) : Cell.NULL);
        }
        write(index, cells);
    }

    private void write(long index, List<Cell> cells) {
        try {
            while (size() < index) {
                write(size(), Collections.nCopies(columns.size(), Cell.NULL));
            }
            boolean replaces = index < size();
            records.put(index, codec.encode(cells));
            if (replaces) {
                changes.incrementAndGet();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
