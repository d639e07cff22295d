package org.rdmascope.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.NestedColumns;

/** Maps a table's declared types to Parquet's, and its rows to records. Every column may be null. */
final class ParquetRows<R> extends WriteSupport<R> {
    /** The names that the format prescribes for the two inner levels of a list. */
    private static final String REPEATED = "list";

    private static final String ELEMENT = "element";

    private final String name;
    private final List<Column<R>> columns;
    private @Nullable RecordConsumer consumer;

    ParquetRows(String name, List<Column<R>> columns) {
        this.name = name;
        this.columns = columns;
    }

    private static List<Type> typesOf(List<? extends Column<?>> columns) {
        return columns.stream()
                .map(column -> typeOf(column.key(), column.type()))
                .toList();
    }

    private static Type typeOf(String name, ColumnType<?> type) {
        return switch (type.kind()) {
            case INTEGER, DURATION, TIME, FRAME ->
                Types.optional(PrimitiveTypeName.INT64).named(name);
            case DECIMAL -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
            case FLAG -> Types.optional(PrimitiveTypeName.BOOLEAN).named(name);
            case TEXT, WORD, HEX, HOST ->
                Types.optional(PrimitiveTypeName.BINARY)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(name);
            case LIST ->
                Types.optionalList()
                        .element(typeOf(ELEMENT, Objects.requireNonNull(type.element())))
                        .named(name);
            case STRUCT ->
                Types.optionalGroup()
                        .addFields(typesOf(type.members()).toArray(Type[]::new))
                        .named(name);
        };
    }

    @Override
    public WriteContext init(ParquetConfiguration unused) {
        return new WriteContext(new MessageType(name, typesOf(columns)), Map.of());
    }

    @Override
    @SuppressWarnings("deprecation") // Still abstract.
    public WriteContext init(Configuration unused) {
        throw new UnsupportedOperationException("there is no Hadoop here");
    }

    @Override
    public void prepareForWrite(RecordConsumer records) {
        consumer = records;
    }

    @Override
    public void write(R row) {
        RecordConsumer out = Objects.requireNonNull(consumer);
        out.startMessage();
        for (int index = 0; index < columns.size(); index++) {
            Column<R> column = columns.get(index);
            field(out, column.key(), index, column.type(), column.value().apply(row));
        }
        out.endMessage();
    }

    private static void field(RecordConsumer out, String name, int index, ColumnType<?> type, Cell cell) {
        if (cell != Cell.NULL) {
            out.startField(name, index);
            value(out, type, cell);
            out.endField(name, index);
        }
    }

    private static void value(RecordConsumer out, ColumnType<?> type, Cell cell) {
        if (cell instanceof Cell.Count count) {
            out.addLong(count.value());
        } else if (cell instanceof Cell.Text text) {
            out.addBinary(Binary.fromConstantByteArray(text.value().getBytes(UTF_8)));
        } else if (cell instanceof Cell.Flag flag) {
            out.addBoolean(flag.value());
        } else if (cell instanceof Cell.Decimal decimal) {
            out.addDouble(decimal.value());
        } else if (cell instanceof Cell.Items items) {
            list(out, Objects.requireNonNull(type.element()), items.values());
        } else if (cell instanceof Cell.Group struct) {
            out.startGroup();
            for (int index = 0; index < type.members().size(); index++) {
                Column<?> member = type.members().get(index);
                field(out, member.key(), index, member.type(), NestedColumns.member(struct, member.key()));
            }
            out.endGroup();
        }
    }

    private static void list(RecordConsumer out, ColumnType<?> element, List<Cell> items) {
        out.startGroup();
        if (!items.isEmpty()) {
            out.startField(REPEATED, 0);
            for (Cell item : items) {
                out.startGroup();
                field(out, ELEMENT, 0, element, item);
                out.endGroup();
            }
            out.endField(REPEATED, 0);
        }
        out.endGroup();
    }
}
