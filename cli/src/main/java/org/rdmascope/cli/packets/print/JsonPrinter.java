package org.rdmascope.cli.packets.print;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.TreeBuilder;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;

/** {@code -T json} and {@code -T ek}: the chosen fields of each packet, or its whole tree. */
public final class JsonPrinter implements PacketPrinter {
    private final boolean elastic;
    private final Unfolding unfolding;
    private final Map<String, FieldReader> chosen = new LinkedHashMap<>();
    private final AnalysisLevel effort;
    private final TreeBuilder trees = new TreeBuilder();
    private final TextBuffer text = new TextBuffer();
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final JsonGenerator json;

    public JsonPrinter(boolean elastic, List<String> names, List<Field> fields, Unfolding unfolding)
            throws IOException {
        this.unfolding = unfolding;
        this.elastic = elastic;
        for (int i = 0; i < names.size(); i++) {
            chosen.put(elastic ? names.get(i).replace('.', '_') : names.get(i), FieldReader.of(fields.get(i)));
        }
        effort = fields.isEmpty() ? AnalysisLevel.TRACKING : AnalysisLevel.of(fields);
        json = new JsonFactory().setRootValueSeparator(null).createGenerator(written);
        if (!elastic) {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            json.setPrettyPrinter(new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                    .withArrayIndenter(indenter)
                    .withObjectIndenter(indenter));
        }
    }

    @Override
    public AnalysisLevel effort() {
        return effort;
    }

    @Override
    public void begin(TextBuffer out) throws IOException {
        if (!elastic) {
            json.writeStartArray();
        }
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) throws IOException {
        Instant time = Instant.EPOCH.plusNanos(packet.frame().time);
        json.writeStartObject();
        if (elastic) {
            json.writeObjectFieldStart("index");
        }
        json.writeStringField("_index", "packets-" + LocalDate.ofInstant(time, ZoneOffset.UTC));
        json.writeStringField("_type", "doc");
        if (elastic) {
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
            json.writeStartObject();
            json.writeStringField("timestamp", Long.toString(time.toEpochMilli()));
            layers(packet);
            json.writeEndObject();
            json.writeRaw('\n');
        } else {
            json.writeNullField("_score");
            json.writeObjectFieldStart("_source");
            layers(packet);
            json.writeEndObject();
            json.writeEndObject();
        }
        moveTo(out);
    }

    @Override
    public void end(TextBuffer out) throws IOException {
        if (!elastic) {
            json.writeEndArray();
            json.writeRaw('\n');
        }
        moveTo(out);
    }

    private void moveTo(TextBuffer out) throws IOException {
        json.flush();
        out.append(written.toByteArray());
        written.reset();
    }

    private void layers(DissectedFrame packet) throws IOException {
        json.writeObjectFieldStart("layers");
        if (chosen.isEmpty()) {
            new JsonTree(json, elastic).writeLayers(trees.roots(packet), unfolding);
        }
        for (Map.Entry<String, FieldReader> column : chosen.entrySet()) {
            Values values = column.getValue().read(packet);
            if (values.count() > 0) {
                json.writeArrayFieldStart(column.getKey());
                for (int i = 0; i < values.count(); i++) {
                    ValueFormat.plain(column.getValue().field(), values, i, text.clear());
                    json.writeUTF8String(text.array(), 0, text.size());
                }
                json.writeEndArray();
            }
        }
        json.writeEndObject();
    }
}
