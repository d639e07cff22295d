package org.rdmascope.spark;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.NestedColumns;
import org.rdmascope.output.table.Table;
import org.rdmascope.output.table.Tables;

/**
 * The rows of one table, in the shape that {@code export} gives them. Several tables share one pass: each is then a
 * struct column, which is null in the rows of the others.
 */
final class TableRows implements RowMaker {
    private final List<Table<?>> tables;

    TableRows(List<String> names) {
        tables = names.stream()
                .<Table<?>>map(name -> Tables.named(name).orElseThrow().table())
                .toList();
    }

    @Override
    public StructType schema() {
        StructType schema = new StructType().add(CAPTURE, DataTypes.StringType);
        if (tables.size() == 1) {
            return with(schema, NestedColumns.of(tables.get(0).columns()));
        }
        for (Table<?> table : tables) {
            schema = schema.add(table.name(), with(new StructType(), NestedColumns.of(table.columns())));
        }
        return schema;
    }

    private static StructType with(StructType start, List<? extends Column<?>> columns) {
        StructType struct = start;
        for (Column<?> column : columns) {
            struct = struct.add(column.key(), typeOf(column.type()));
        }
        return struct;
    }

    private static DataType typeOf(ColumnType<?> type) {
        return switch (type.kind()) {
            case INTEGER, DURATION, TIME, FRAME -> DataTypes.LongType;
            case DECIMAL -> DataTypes.DoubleType;
            case FLAG -> DataTypes.BooleanType;
            case TEXT, WORD, HEX, HOST -> DataTypes.StringType;
            case LIST -> DataTypes.createArrayType(typeOf(Objects.requireNonNull(type.element())));
            case STRUCT -> with(new StructType(), type.members());
        };
    }

    @Override
    public void make(StructType wanted, Options options, Pass pass) throws IOException {
        Bus results = new Bus();
        tables.forEach(table -> subscribe(results, table, wanted, pass));
        pass.run(new Engine(options, results, null));
    }

    private <R> void subscribe(Bus results, Table<R> table, StructType wanted, Pass pass) {
        UTF8String capture = UTF8String.fromString(pass.capture());
        Function<R, InternalRow> rows = struct(wanted, field -> {
            if (field.name().equals(CAPTURE)) {
                return result -> capture;
            }
            if (tables.size() == 1) {
                return column(table, field);
            }
            return field.name().equals(table.name())
                    ? struct((StructType) field.dataType(), member -> column(table, member))::apply
                    : result -> null;
        });
        results.on(table.rowType(), result -> pass.emit(rows.apply(result)));
    }

    /** Takes one of Spark's values from a result. */
    private interface Getter<R> {
        @Nullable
        Object from(R result);
    }

    private static <R> Function<R, InternalRow> struct(StructType type, Function<StructField, Getter<R>> getterOf) {
        List<Getter<R>> getters = Stream.of(type.fields()).map(getterOf).toList();
        return result -> {
            Object[] values = new Object[getters.size()];
            Arrays.setAll(values, index -> getters.get(index).from(result));
            return new GenericInternalRow(values);
        };
    }

    private static <R> Getter<R> column(Table<R> table, StructField field) {
        Column<R> column = NestedColumns.of(table.columns()).stream()
                .filter(known -> known.key().equals(field.name()))
                .findFirst()
                .orElseThrow();
        return result -> valueOf(column.value().apply(result), field.dataType());
    }

    private static @Nullable Object valueOf(Cell cell, DataType type) {
        if (cell instanceof Cell.Count count) {
            return count.value();
        }
        if (cell instanceof Cell.Text text) {
            return UTF8String.fromString(text.value());
        }
        if (cell instanceof Cell.Flag flag) {
            return flag.value();
        }
        if (cell instanceof Cell.Decimal decimal) {
            return decimal.value();
        }
        if (cell instanceof Cell.Items items) {
            return new GenericArrayData(items.values().stream()
                    .map(item -> valueOf(item, ((ArrayType) type).elementType()))
                    .toArray());
        }
        if (cell instanceof Cell.Group group) {
            return new GenericInternalRow(Stream.of(((StructType) type).fields())
                    .map(member -> valueOf(NestedColumns.member(group, member.name()), member.dataType()))
                    .toArray());
        }
        return null;
    }
}
