package org.rdmascope.output.table;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** One JSON object a line. */
final class JsonRows implements RowWriter {
    private final List<List<String>> paths = new ArrayList<>();
    private final JsonGenerator json;

    JsonRows(List<String> keys, Writer out) throws IOException {
        keys.forEach(key -> paths.add(List.of(key.split("\\.", -1))));
        // Escaping all but ASCII also keeps the C1 controls of packet text off a terminal.
        json = new JsonFactoryBuilder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .rootValueSeparator("")
                .build()
                .createGenerator(out);
    }

    @Override
    public void row(List<Cell> cells) throws IOException {
        json.writeStartObject();
        List<String> open = List.of();
        for (int i = 0; i < cells.size(); i++) {
            List<String> path = paths.get(i);
            List<String> parents = path.subList(0, path.size() - 1);
            move(open, parents);
            open = parents;
            json.writeFieldName(path.get(path.size() - 1));
            write(cells.get(i));
        }
        move(open, List.of());
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private void move(List<String> from, List<String> to) throws IOException {
        int common = 0;
        while (common < from.size() && common < to.size() && from.get(common).equals(to.get(common))) {
            common++;
        }
        for (int level = common; level < from.size(); level++) {
            json.writeEndObject();
        }
        for (int level = common; level < to.size(); level++) {
            json.writeObjectFieldStart(to.get(level));
        }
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

    @Override
    public void flush() throws IOException {
        json.flush();
    }
}
