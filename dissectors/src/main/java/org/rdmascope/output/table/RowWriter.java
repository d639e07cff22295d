package org.rdmascope.output.table;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one table, in UTF-8. It never closes the stream that it was given. */
public interface RowWriter {
    enum Format {
        TABLE,
        JSON,
        CSV
    }

    /** The cells are those of {@link #columns}, in order. */
    void row(List<Cell> cells) throws IOException;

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

    static <R> RowWriter open(List<Column<R>> columns, Format format, OutputStream out) throws IOException {
        if (format == Format.TABLE) {
            return new AlignedRows(columns.stream().map(Column::heading).toList(), out);
        }
        RowWriter writer = withoutHeading(columns, format, out);
        if (format == Format.CSV) {
            writer.row(columns.stream().map(column -> Cell.of(column.key())).toList());
        }
        return writer;
    }

    /** For a later part of a table in JSON or CSV, whose rows do not depend on each other. */
    static <R> RowWriter withoutHeading(List<Column<R>> columns, Format format, OutputStream out) throws IOException {
        return format == Format.JSON ? new JsonRows(columns, out) : new CsvRows(out);
    }
}
