package org.rdmascope.output.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** One JSON object a line. */
final class JsonRows implements RowWriter {
    /** Escaping all but ASCII also keeps the C1 controls of packet text off a terminal. */
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .rootValueSeparator("")
            .build();

    /** The way to a column from the one before it: so many objects end, these begin, and then comes its name. */
    private record Way(int ending, List<String> beginning, SerializedString name) {}

    private final Way[] ways;
    private final int openAtTheEnd;
    private final JsonGenerator json;

    JsonRows(List<? extends Column<?>> columns, OutputStream out) throws IOException {
        ways = new Way[columns.size()];
        List<String> open = List.of();
        for (int i = 0; i < ways.length; i++) {
            List<String> path = List.of(columns.get(i).key().split("\\.", -1));
            List<String> parents = path.subList(0, path.size() - 1);
            int common = 0;
            while (common < open.size()
                    && common < parents.size()
                    && open.get(common).equals(parents.get(common))) {
                common++;
            }
            ways[i] = new Way(
                    open.size() - common,
                    List.copyOf(parents.subList(common, parents.size())),
                    new SerializedString(path.get(parents.size())));
            open = parents;
        }
        openAtTheEnd = open.size();
        json = FACTORY.createGenerator(out);
    }

    @Override
    public void row(List<Cell> cells) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < ways.length; i++) {
            Way way = ways[i];
            end(way.ending());
            for (int level = 0; level < way.beginning().size(); level++) {
                json.writeObjectFieldStart(way.beginning().get(level));
            }
            json.writeFieldName(way.name());
            write(cells.get(i));
        }
        end(openAtTheEnd + 1);
        json.writeRaw('\n');
    }

    private void end(int objects) throws IOException {
        for (int i = 0; i < objects; i++) {
            json.writeEndObject();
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
