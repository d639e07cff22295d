package org.rdmascope.output.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.rdmascope.text.Words;

/** CSV. What cannot be known is an empty field. */
final class CsvRows implements RowWriter {
    private static final String FORMULA_STARTS = "=+-@";
    private static final CSVFormat CSV = CSVFormat.DEFAULT;
    private static final int CHUNK = 1 << 15;

    private final OutputStream out;
    private final StringBuilder lines = new StringBuilder();

    CsvRows(OutputStream out) {
        this.out = out;
    }

    @Override
    public void row(List<Cell> cells) throws IOException {
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            // Most cells are empty, numbers or single words, which need neither quotes nor a look at each character's
            // meaning.
            if (cell instanceof Cell.Count count) {
                separated(i).append(count.value());
            } else if (cell instanceof Cell.Null) {
                separated(i);
            } else {
                String text = cell.plain();
                if (isWord(text)) {
                    separated(i).append(text);
                } else {
                    CSV.print(cell instanceof Cell.Decimal ? text : inert(text), lines, i == 0);
                }
            }
        }
        if (lines.append('\n').length() > CHUNK) {
            flush();
        }
    }

    private StringBuilder separated(int column) {
        return column == 0 ? lines : lines.append(',');
    }

    private static boolean isWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!(c >= 'a' && c <= 'z') && !(c >= (i == 0 ? '0' : '-') && c <= ':')) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first. */
    private static String inert(String text) {
        String safe = Words.printable(text);
        return !safe.isBlank() && FORMULA_STARTS.indexOf(safe.stripLeading().charAt(0)) >= 0 ? "'" + safe : safe;
    }

    @Override
    public void flush() throws IOException {
        out.write(lines.toString().getBytes(UTF_8));
        lines.setLength(0);
        out.flush();
    }
}
