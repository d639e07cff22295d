package org.rdmascope.output.table;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.rdmascope.text.Words;

/** CSV. What cannot be known is an empty field. */
final class CsvRows<R> extends LineRows<R> {
    private static final String FORMULA_STARTS = "=+-@";

    CsvRows(List<Column<R>> columns, OutputStream out) {
        super(
                columns,
                new Layout(
                        IntStream.range(0, columns.size())
                                .mapToObj(i -> i == 0 ? "" : ",")
                                .toList(),
                        "\n",
                        "",
                        ""),
                out);
    }

    void heading(List<Column<R>> columns) throws IOException {
        for (int i = 0; i < columns.size(); i++) {
            spell(Cell.of(columns.get(i).key()), i);
            lines.write(i + 1 < columns.size() ? ',' : '\n');
        }
    }

    @Override
    void spell(Cell cell, int column) throws IOException {
        if (cell instanceof Cell.Null) {
            return;
        }
        StringBuilder field = new StringBuilder();
        CSVFormat.DEFAULT.print(
                cell instanceof Cell.Decimal || cell instanceof Cell.Count ? cell.plain() : inert(cell.plain()),
                field,
                column == 0);
        // Without the comma that the library puts before all but the first.
        lines.put(field.substring(column == 0 ? 0 : 1).getBytes(StandardCharsets.UTF_8));
    }

    /** A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first. */
    private static String inert(String text) {
        String safe = Words.printable(text);
        return !safe.isBlank() && FORMULA_STARTS.indexOf(safe.stripLeading().charAt(0)) >= 0 ? "'" + safe : safe;
    }
}
