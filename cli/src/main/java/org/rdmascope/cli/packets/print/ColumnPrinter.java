package org.rdmascope.cli.packets.print;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** The packet list with the columns that the user chose, as text or as {@code -T psml}. */
public final class ColumnPrinter implements PacketPrinter {
    private static final int NUMBER_WIDTH = 5;
    private static final int ADDRESS_WIDTH = 12;

    private final List<ListColumn> columns;
    private final List<List<FieldReader>> readers = new ArrayList<>();
    private final TextBuffer text = new TextBuffer();
    private final String gap;
    private final @Nullable XmlLines xml;

    /** The format is text, tabs or psml. */
    public ColumnPrinter(List<ListColumn> columns, String format) throws IOException {
        this.columns = columns;
        columns.forEach(column ->
                readers.add(column.fields().stream().map(FieldReader::of).toList()));
        gap = format.equals("tabs") ? "\t" : " ";
        xml = format.equals("psml") ? new XmlLines() : null;
    }

    @Override
    public AnalysisLevel effort() {
        return AnalysisLevel.of(
                columns.stream().flatMap(column -> column.fields().stream()).toList());
    }

    @Override
    public void begin(TextBuffer out) throws IOException {
        XmlLines lines = xml;
        if (lines != null) {
            lines.print(out, () -> lines.begin("psml"));
            sections(lines, "structure", columns.stream().map(ListColumn::title).toList(), out);
        }
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) throws IOException {
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            cells.add(cell(columns.get(i), readers.get(i), packet));
        }
        if (xml != null) {
            sections(xml, "packet", cells.stream().map(String::strip).toList(), out);
        } else {
            line(cells, out);
        }
    }

    @Override
    public void end(TextBuffer out) throws IOException {
        if (xml != null) {
            xml.print(out, xml::close);
        }
    }

    private static void sections(XmlLines xml, String name, List<String> cells, TextBuffer out) throws IOException {
        xml.print(out, () -> {
            xml.open(name);
            for (String cell : cells) {
                xml.text("section", cell);
            }
            xml.close();
        });
    }

    private void line(List<String> cells, TextBuffer out) {
        for (int i = 0; i < cells.size(); i++) {
            ListColumn column = columns.get(i);
            if (i > 0) {
                ListColumn before = columns.get(i - 1);
                out.append(gap);
                out.append(before.isSource() && column.isDestination() ? "→" + gap : "");
                out.append(before.isDestination() && column.isSource() ? "←" + gap : "");
            }
            int start = out.size();
            out.append(cells.get(i));
            out.alignRight(start, column.code().equals("%m") ? NUMBER_WIDTH : column.isSource() ? ADDRESS_WIDTH : 0);
            out.alignLeft(start, column.isDestination() ? ADDRESS_WIDTH : 0);
        }
        out.append('\n');
    }

    private String cell(ListColumn column, List<FieldReader> fields, DissectedFrame packet) {
        TimeColumn time = column.time();
        if (time != null) {
            time.write(packet, text.clear());
            return text.toString();
        }
        List<String> all = new ArrayList<>();
        for (FieldReader reader : fields) {
            Values values = reader.read(packet);
            for (int i = 0; i < values.count(); i++) {
                all.add(shown(reader.field(), values, i, column.named()));
            }
        }
        if (column.occurrence() == 0) {
            return String.join(",", all);
        }
        int index = column.occurrence() > 0 ? column.occurrence() - 1 : all.size() + column.occurrence();
        return index >= 0 && index < all.size() ? all.get(index) : "";
    }

    private String shown(Field field, Values values, int index, boolean named) {
        String name = named && !field.kind().isBytes() ? field.names().find(values.number(index)) : null;
        if (name != null) {
            return name;
        }
        if (named && field.kind() == Field.Kind.FLAG) {
            return values.number(index) != 0 ? "True" : "False";
        }
        ValueFormat.plain(field, values, index, text.clear());
        return text.toString();
    }
}
