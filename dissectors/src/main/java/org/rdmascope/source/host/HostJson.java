package org.rdmascope.source.host;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.rdmascope.model.Address;
import org.rdmascope.source.CaptureException;

/** A snapshot as one line of JSON. Keys may be added within a version, so unknown ones are skipped. */
public final class HostJson {
    private static final String FORMAT = "rdmascope-host";
    private static final int VERSION = 1;
    private static final String CARRIED_OVER = "carried_over";

    /** Room for several of the largest snapshots. */
    private static final int MAX_BYTES = 32 << 20;

    /** Likewise. It bounds the memory that a tree of them takes. */
    private static final int MAX_TOKENS = 4_000_000;

    static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .addModule(new SimpleModule()
                    .addSerializer(Address.class, ToStringSerializer.instance)
                    .addDeserializer(Address.class, new AddressReader()))
            .build();

    private HostJson() {}

    public static String write(HostSnapshot snapshot) {
        return write(snapshot, false);
    }

    /** With the mark of {@link HostBlock#carriedOver}, if wanted. */
    public static String write(HostSnapshot snapshot, boolean carriedOver) {
        ObjectNode object = MAPPER.createObjectNode().put("format", FORMAT).put("version", VERSION);
        if (carriedOver) {
            object.put(CARRIED_OVER, true);
        }
        object.setAll(MAPPER.<ObjectNode>valueToTree(snapshot));
        try {
            return MAPPER.writeValueAsString(object).replace("\u007f", "\\u007F");
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Passes on each snapshot of the stream.
     *
     * @throws CaptureException at the first that cannot be used, with a reason that quotes nothing of it
     */
    public static void read(InputStream stream, Consumer<HostSnapshot> each) throws IOException {
        readMarked(stream, (snapshot, carriedOver) -> each.accept(snapshot));
    }

    /** The same, and says of each whether it was carried over. */
    public static void readMarked(InputStream stream, BiConsumer<HostSnapshot, Boolean> each) throws IOException {
        byte[] json = stream.readNBytes(MAX_BYTES + 1);
        if (json.length > MAX_BYTES) {
            throw new CaptureException("it is longer than " + (MAX_BYTES >> 20) + " MiB");
        }
        try (MappingIterator<JsonNode> objects =
                MAPPER.readerFor(JsonNode.class).readValues(MAPPER.createParser(json))) {
            if (!objects.hasNextValue()) {
                throw new CaptureException("it is empty");
            }
            while (objects.hasNextValue()) {
                JsonNode object = objects.nextValue();
                each.accept(snapshot(object), object.path(CARRIED_OVER).asBoolean());
            }
        } catch (StreamConstraintsException e) {
            throw new CaptureException("it has too many values, or too long or too deeply nested ones");
        } catch (CharConversionException e) {
            throw new CaptureException("it is no text");
        } catch (JsonProcessingException e) {
            JsonLocation where = e.getLocation();
            throw new CaptureException(
                    "it is cut short or no JSON" + (where == null ? "" : ", at line " + where.getLineNr()));
        }
    }

    private static HostSnapshot snapshot(JsonNode object) throws IOException {
        if (!object.path("format").asText().equals(FORMAT)
                || !object.path("version").isInt()) {
            throw new CaptureException("it is not what 'rdmascope host' prints");
        }
        int version = object.path("version").intValue();
        if (version != VERSION) {
            throw new CaptureException("it has version " + version + ", and this rdmascope reads version " + VERSION);
        }
        try {
            return MAPPER.treeToValue(object, HostSnapshot.class);
        } catch (JsonMappingException e) {
            String part = e.getPath().isEmpty() ? null : e.getPath().get(0).getFieldName();
            throw new CaptureException("a value is missing or wrong" + (part == null ? "" : " in its " + part));
        }
    }

    private static final class AddressReader extends FromStringDeserializer<Address> {
        private static final long serialVersionUID = 1;

        AddressReader() {
            super(Address.class);
        }

        @Override
        protected Address _deserialize(String text, DeserializationContext context) {
            return AddressText.parse(text);
        }
    }
}
