package org.rdmascope.cli.results;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowOrder;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;

/** Prints one of the tables as the engine completes its rows. */
final class TableOutput<R> {

    private final RowWriter.Format format;
    private final List<Column<R>> columns;
    private final Writer out;
    private final RowOrder<R> order;
    private @Nullable RowWriter writer;
    private boolean hasNews;

    TableOutput(Table<R> table, RowWriter.Format format, Writer out) {

        this.format = format;
        this.out = out;
        columns = RowWriter.columns(table, format);
        order = new RowOrder<>(table.order(), this::write);
    }

    void add(R row) {
        order.add(row);
        hasNews = true;
    }

    /** For rows that are sorted already. */
    void addInOrder(R row) {
        write(row);
        hasNews = true;
    }

    /** Unlike {@link #flush}, it prints no heading before there is a row to take the widths from. */
    void flushIfAny() {
        if (hasNews) {
            hasNews = false;
            flush();
        }
    }

    private void write(R row) {
        try {
            writer().row(RowWriter.cells(columns, row));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opened late, so that a file that cannot be read gets no header line. */
    private RowWriter writer() throws IOException {
        RowWriter open = writer != null ? writer : RowWriter.open(columns, format, out);
        writer = open;
        return open;
    }

    /** Prints every row so far. */
    void flush() {
        order.drain();
        try {
            writer().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
