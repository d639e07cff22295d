package org.rdmascope.output.table;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one table. It never closes the writer that it was given. */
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

    static <R> RowWriter open(List<Column<R>> columns, Format format, Writer out) throws IOException {
        List<String> names = new ArrayList<>();
        columns.forEach(column -> names.add(format == Format.TABLE ? column.heading() : column.key()));
        return switch (format) {
            case TABLE -> new AlignedRows(names, out);
            case JSON -> new JsonRows(names, out);
            case CSV -> new CsvRows(names, out);
        };
    }
}
