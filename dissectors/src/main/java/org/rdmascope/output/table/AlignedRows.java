package org.rdmascope.output.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** A table for people. Rows are aligned in batches, so that memory stays flat; a column only ever gets wider. */
final class AlignedRows<R> implements RowWriter<R> {
    private static final int BATCH = 1000;

    private final List<Column<R>> columns;
    private final Writer out;
    private final int[] widths;
    private final boolean[] numeric;
    private final List<List<String>> pending = new ArrayList<>();

    AlignedRows(List<Column<R>> columns, OutputStream out) {
        this.columns = columns;
        List<String> headings = columns.stream().map(Column::heading).toList();
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        widths = new int[headings.size()];
        numeric = new boolean[headings.size()];
        add(headings);
    }

    @Override
    public void row(R row) throws IOException {
        List<Cell> cells = RowWriter.cells(columns, row);
        List<String> texts = new ArrayList<>(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            texts.add(cells.get(i).shown());
            numeric[i] |= cells.get(i) instanceof Cell.Count || cells.get(i) instanceof Cell.Decimal;
        }
        add(texts);
        if (pending.size() >= BATCH) {
            flush();
        }
    }

    private void add(List<String> texts) {
        pending.add(texts);
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], texts.get(i).length());
        }
    }

    @Override
    public void flush() throws IOException {
        for (List<String> texts : pending) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String pad = " ".repeat(widths[i] - texts.get(i).length());
                line.append(numeric[i] ? pad + texts.get(i) : texts.get(i) + pad)
                        .append("  ");
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
        pending.clear();
        out.flush();
    }
}
