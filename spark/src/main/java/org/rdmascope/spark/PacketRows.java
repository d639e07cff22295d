package org.rdmascope.spark;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.wire.Field;

/** A row for each packet that passes a display filter, with a column for each chosen field. */
final class PacketRows implements RowMaker {
    /** Which values a field gives when a packet has several, as with the two IP headers of a tunnel. */
    enum Occurrence {
        FIRST,
        LAST,
        ALL
    }

    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final @Nullable Filter filter;
    private final Occurrence occurrence;
    private final TextBuffer text = new TextBuffer();

    PacketRows(List<String> names, String filterText, Occurrence occurrence) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException(
                    "the table packets needs the option 'fields', such as frame.number,ip.src");
        }
        for (String name : names) {
            Field field = FieldNames.find(name);
            if (field == null) {
                throw new IllegalArgumentException(FieldNames.unknown(name, GrammarFields.NONE));
            }
            fields.put(name, field);
        }
        try {
            filter = filterText.isBlank() ? null : Filter.compile(filterText);
        } catch (FilterException e) {
            throw new IllegalArgumentException("the option 'filter': " + e.getMessage(), e);
        }
        this.occurrence = occurrence;
    }

    @Override
    public StructType schema() {
        StructType schema = new StructType().add(CAPTURE, DataTypes.StringType);
        for (Map.Entry<String, Field> column : fields.entrySet()) {
            DataType type = typeOf(column.getValue());
            boolean many = occurrence == Occurrence.ALL && !hasNoValue(column.getValue());
            schema = schema.add(column.getKey(), many ? DataTypes.createArrayType(type) : type);
        }
        return schema;
    }

    private static boolean hasNoValue(Field field) {
        return field.kind() == Field.Kind.PROTOCOL || field.kind() == Field.Kind.LABEL;
    }

    private static DataType typeOf(Field field) {
        return switch (field.kind()) {
            case PROTOCOL, LABEL, FLAG -> DataTypes.BooleanType;
            // Spark has no unsigned long for a memory address or a GUID.
            case UNSIGNED ->
                field.bits() == Long.SIZE && field.hexDigits() > 0 ? DataTypes.StringType : DataTypes.LongType;
            case SIGNED, FRAME, TIME, DURATION -> DataTypes.LongType;
            case BYTES -> DataTypes.BinaryType;
            case REAL, TEXT, MAC, IPV4, IPV6 -> DataTypes.StringType;
        };
    }

    @Override
    public void make(StructType wanted, Options chosen, Pass pass) throws IOException {
        AnalysisLevel level = levelFor(wanted);
        Options options = new Options(
                        chosen.otherRocePorts(),
                        chosen.forcedProtocols(),
                        level.includes(AnalysisLevel.TRACKING),
                        level.includes(AnalysisLevel.CHECKSUMS))
                .with(chosen.flows());
        Consumer<DissectedFrame> rows = rows(wanted, pass);
        if (level != AnalysisLevel.HINDSIGHT) {
            DissectedFrame packet = new DissectedFrame();
            pass.run(new Engine(
                    options, new Bus(), (frame, dissection) -> rows.accept(packet.advance(frame, dissection))));
            return;
        }
        try (PacketStore store = PacketStore.create(options, null)) {
            pass.run(new Engine(options, new Bus(), store));
            StoreReader reader = store.reader();
            for (long number = 1; number <= store.count(); number++) {
                Interrupts.check();
                rows.accept(reader.read(number));
            }
        }
    }

    /** How much of the engine the query's columns and the filter need. */
    AnalysisLevel levelFor(StructType wanted) {
        return AnalysisLevel.of(Stream.of(wanted.fieldNames())
                        .map(fields::get)
                        .filter(Objects::nonNull)
                        .toList())
                .and(AnalysisLevel.of(filter == null ? List.of() : filter.fields()));
    }

    private Consumer<DissectedFrame> rows(StructType wanted, Pass pass) {
        UTF8String capture = UTF8String.fromString(pass.capture());
        FieldReader[] readers = Stream.of(wanted.fieldNames())
                .map(fields::get)
                .map(field -> field == null ? null : FieldReader.of(field))
                .toArray(FieldReader[]::new);
        return packet -> {
            if (filter == null || filter.test(packet)) {
                Object[] values = new Object[readers.length];
                Arrays.setAll(
                        values,
                        index -> readers[index] == null
                                ? capture
                                : cell(readers[index].field(), readers[index].read(packet)));
                pass.emit(new GenericInternalRow(values));
            }
        };
    }

    private @Nullable Object cell(Field field, Values values) {
        if (hasNoValue(field)) {
            return values.count() > 0;
        }
        if (occurrence == Occurrence.ALL) {
            return new GenericArrayData(IntStream.range(0, values.count())
                    .mapToObj(index -> value(field, values, index))
                    .toArray());
        }
        return values.count() == 0
                ? null
                : value(field, values, occurrence == Occurrence.FIRST ? 0 : values.count() - 1);
    }

    private Object value(Field field, Values values, int index) {
        DataType type = typeOf(field);
        if (type.equals(DataTypes.LongType)) {
            return values.number(index);
        }
        if (type.equals(DataTypes.BooleanType)) {
            return values.number(index) != 0;
        }
        if (type.equals(DataTypes.BinaryType)) {
            return Arrays.copyOfRange(
                    values.array(index), values.offset(index), values.offset(index) + values.length(index));
        }
        ValueFormat.plain(field, values, index, text.clear());
        return UTF8String.fromBytes(Arrays.copyOf(text.array(), text.size()));
    }
}
