package org.rdmascope.output.table;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one table, in UTF-8. It never closes the stream that it was given. */
public interface RowWriter<R> {
    enum Format {
        TABLE,
        JSON,
        CSV
    }

    void row(R row) throws IOException;

    /** Puts out every row so far. */
    void flush() throws IOException;

    /** The columns that a format has. */
    static <R> List<Column<R>> columns(Table<R> table, Format format) {
        return format == Format.TABLE ? table.shownColumns() : table.columns();
    }

    static <R> List<Cell> cells(List<Column<R>> columns, R row) {
        List<Cell> cells = new ArrayList<>(columns.size());
        for (Column<R> column : columns) {
            cells.add(column.value().apply(row));
        }
        return cells;
    }

    static <R> RowWriter<R> open(List<Column<R>> columns, Format format, OutputStream out) throws IOException {
        RowWriter<R> writer =
                format == Format.TABLE ? new AlignedRows<>(columns, out) : withoutHeading(columns, format, out);
        if (writer instanceof CsvRows<R> csv) {
            csv.heading(columns);
        }
        return writer;
    }

    /** For a later part of a table in JSON or CSV, whose rows do not depend on each other. */
    static <R> RowWriter<R> withoutHeading(List<Column<R>> columns, Format format, OutputStream out)
            throws IOException {
        return format == Format.JSON ? new JsonRows<>(columns, out) : new CsvRows<>(columns, out);
    }
}
