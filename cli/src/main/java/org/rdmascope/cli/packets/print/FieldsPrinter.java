package org.rdmascope.cli.packets.print;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** {@code -T fields}: a row for each packet. */
public final class FieldsPrinter implements PacketPrinter {
    private final List<String> names;
    private final List<Field> fields;
    private final FieldReader[] readers;
    private final FieldLayout layout;
    private final AnalysisLevel effort;
    private final TextBuffer text = new TextBuffer();

    public FieldsPrinter(List<String> names, List<Field> fields, FieldLayout layout) {
        this.names = names;
        this.fields = fields;
        this.layout = layout;
        effort = AnalysisLevel.of(fields);
        readers = new FieldReader[fields.size()];
        for (int i = 0; i < readers.length; i++) {
            readers[i] = FieldReader.of(fields.get(i));
        }
    }

    @Override
    public AnalysisLevel effort() {
        return effort;
    }

    @Override
    public @Nullable PacketPrinter twin() {
        return fields.stream().anyMatch(DissectedFrame::dependsOnDisplay)
                ? null
                : new FieldsPrinter(names, fields, layout);
    }

    @Override
    public void begin(TextBuffer out) {
        out.append(layout.byteOrderMark ? "\ufeff" : "");
        if (layout.header) {
            out.append(String.join(String.valueOf(layout.separator), names)).append('\n');
        }
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) {
        for (int column = 0; column < readers.length; column++) {
            if (column > 0) {
                out.append(layout.separator);
            }
            Values values = readers[column].read(packet);
            if (values.count() > 0) {
                cell(readers[column].field(), values, out);
            }
        }
        out.append('\n');
    }

    private void cell(Field field, Values values, TextBuffer out) {
        int first = layout.occurrence == 'l' ? values.count() - 1 : 0;
        int end = layout.occurrence == 'f' ? 1 : values.count();
        if (layout.quote != 0) {
            out.append(layout.quote);
        }
        for (int i = first; i < end; i++) {
            if (i > first) {
                out.append(layout.aggregator);
            }
            if (field.kind() == Field.Kind.TEXT) {
                ValueFormat.plain(field, values, i, text.clear());
                inertText(out);
            } else if (layout.flagsAsWords && field.kind() == Field.Kind.FLAG) {
                out.append(values.number(i) != 0 ? "True" : "False");
            } else {
                ValueFormat.plain(field, values, i, out);
            }
        }
        if (layout.quote != 0) {
            out.append(layout.quote);
        }
    }

    /** Doubles the quote, and puts an apostrophe wherever a spreadsheet could see a cell that starts a formula. */
    private void inertText(TextBuffer out) {
        boolean cellStart = true;
        for (int at = 0; at < text.size(); at++) {
            byte character = text.array()[at];
            if (cellStart && (character == '=' || character == '+' || character == '-' || character == '@')) {
                quoted('\'', out);
            }
            quoted(character, out);
            boolean splits = character == layout.separator || character == ',' || character == ';';
            cellStart = splits || (cellStart && (character == '"' || character == ' '));
        }
    }

    private void quoted(int character, TextBuffer out) {
        if (character == layout.quote) {
            out.append(character);
        }
        out.append(character);
    }
}
