package org.rdmascope.output.table;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.rdmascope.text.Words;

/** CSV with a header line. What cannot be known is an empty field. */
final class CsvRows implements RowWriter {
    private static final String FORMULA_STARTS = "=+-@";

    private final CSVPrinter csv;

    CsvRows(List<String> keys, Writer out) throws IOException {
        csv = new CSVPrinter(
                out, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get());
        csv.printRecord(keys);
    }

    @Override
    public void row(List<Cell> cells) throws IOException {
        for (Cell cell : cells) {
            csv.print(
                    cell instanceof Cell.Null
                            ? null
                            : cell instanceof Cell.Count || cell instanceof Cell.Decimal
                                    ? cell.plain()
                                    : inert(cell.plain()));
        }
        csv.println();
    }

    /** A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first. */
    private static String inert(String text) {
        String safe = Words.printable(text);
        return !safe.isBlank() && FORMULA_STARTS.indexOf(safe.stripLeading().charAt(0)) >= 0 ? "'" + safe : safe;
    }

    @Override
    public void flush() throws IOException {
        csv.flush();
    }
}
