package org.rdmascope.output.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** One JSON object a line. */
final class JsonRows<R> extends LineRows<R> {
    /** Escaping all but ASCII also keeps the C1 controls of packet text off a terminal. */
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .rootValueSeparator("")
            .build();

    private final JsonGenerator json = FACTORY.createGenerator(lines);

    JsonRows(List<Column<R>> columns, OutputStream out) throws IOException {
        super(columns, layout(columns), out);
    }

    /** What the library writes between the values of a row. */
    private static Layout layout(List<? extends Column<?>> columns) throws IOException {
        StringWriter text = new StringWriter();
        List<String> before = new ArrayList<>();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.writeStartObject();
            List<String> open = List.of();
            for (Column<?> column : columns) {
                List<String> path = List.of(column.key().split("\\.", -1));
                List<String> parents = path.subList(0, path.size() - 1);
                int common = 0;
                while (common < open.size()
                        && common < parents.size()
                        && open.get(common).equals(parents.get(common))) {
                    common++;
                }
                for (int level = open.size(); level > common; level--) {
                    json.writeEndObject();
                }
                for (String parent : parents.subList(common, parents.size())) {
                    json.writeObjectFieldStart(parent);
                }
                json.writeFieldName(path.get(parents.size()));
                json.writeRawValue("");
                json.flush();
                before.add(text.toString());
                text.getBuffer().setLength(0);
                open = parents;
            }
        }
        // Closing the generator has ended the open objects.
        return new Layout(before, text + "\n", "null", "\"");
    }

    @Override
    void spell(Cell cell, int column) throws IOException {
        write(cell);
        json.flush();
    }

    private void write(Cell cell) throws IOException {
        if (cell instanceof Cell.Count count) {
            json.writeNumber(count.value());
        } else if (cell instanceof Cell.Decimal decimal) {
            json.writeNumber(decimal.value());
        } else if (cell instanceof Cell.Text text) {
            json.writeString(text.value());
        } else if (cell instanceof Cell.Flag flag) {
            json.writeBoolean(flag.value());
        } else if (cell instanceof Cell.Items items) {
            json.writeStartArray();
            for (Cell item : items.values()) {
                write(item);
            }
            json.writeEndArray();
        } else if (cell instanceof Cell.Group group) {
            json.writeStartObject();
            for (Cell.Member member : group.members()) {
                json.writeFieldName(member.key());
                write(member.value());
            }
            json.writeEndObject();
        } else {
            json.writeNull();
        }
    }
}
