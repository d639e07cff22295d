package org.rdmascope.cli.results;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.Workers;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.RowOrder;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.output.table.Table;

/** Prints one of the tables as the engine completes its rows. JSON and CSV are formatted on other threads, in batches. */
final class TableOutput<R> {
    private static final int BATCH = 512;
    private static final int USUAL_ROW_BYTES = 512;

    /** The text of one batch, and its writer. Both are used again for a later one. */
    private record Part<R>(ByteArrayOutputStream text, RowWriter<R> lines) {}

    private final RowWriter.Format format;
    private final List<Column<R>> columns;
    private final OutputStream out;
    private final RowOrder<R> order;
    private final Workers<Part<R>> formatters;
    private final Deque<Part<R>> spareParts = new ArrayDeque<>();
    private List<R> batch = new ArrayList<>();
    private @Nullable RowWriter<R> writer;
    private boolean hasNews;

    TableOutput(Table<R> table, RowWriter.Format format, OutputStream out, int threads) {
        this.format = format;
        this.out = out;
        columns = RowWriter.columns(table, format);
        order = new RowOrder<>(table, this::write);
        formatters = new Workers<>(threads == 1 ? 0 : threads, this::print);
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
            if (format == RowWriter.Format.TABLE) {
                writer().row(row);
                return;
            }
            batch.add(row);
            if (batch.size() == BATCH) {
                formatters.give(formatting());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the batch, for whichever thread formats it. */
    private Supplier<Part<R>> formatting() throws IOException {
        List<R> rows = batch;
        batch = new ArrayList<>(rows.size());
        if (spareParts.isEmpty()) {
            ByteArrayOutputStream text = new ByteArrayOutputStream(rows.size() * USUAL_ROW_BYTES);
            spareParts.add(new Part<>(text, RowWriter.withoutHeading(columns, format, text)));
        }
        Part<R> part = spareParts.remove();
        return () -> {
            try {
                for (R row : rows) {
                    part.lines.row(row);
                }
                part.lines.flush();
                return part;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private void print(Part<R> part) {
        try {
            writer().flush();
            part.text.writeTo(out);
            part.text.reset();
            spareParts.add(part);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opened late, so that a file that cannot be read gets no header line. */
    private RowWriter<R> writer() throws IOException {
        RowWriter<R> open = writer != null ? writer : RowWriter.open(columns, format, out);
        writer = open;
        return open;
    }

    /** Prints every row so far. */
    void flush() {
        order.drain();
        try {
            if (format == RowWriter.Format.TABLE) {
                writer().flush();
            } else {
                formatters.finishWith(formatting());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
