package org.rdmascope.api;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.rdmascope.output.table.ColumnType;

/**
 * A column of a table, or a member of a struct. Any value may be unknown.
 *
 * @param key as in CSV; in JSON each dot is a level of nesting
 * @param type of the value or, in a list, of each item
 * @param members empty unless the type is {@link Type#STRUCT}
 */
public record Column(String key, Type type, boolean isList, List<Column> members) implements Serializable {
    /** Which method of {@link Row} reads the value. Later releases may add types. */
    public enum Type {
        NUMBER,
        DECIMAL,
        FLAG,
        TEXT,
        STRUCT
    }

    static Column of(org.rdmascope.output.table.Column<?> column) {
        ColumnType<?> item =
                Objects.<ColumnType<?>>requireNonNullElse(column.type().element(), column.type());
        Type type = switch (item.kind()) {
            case INTEGER, DURATION, TIME, FRAME -> Type.NUMBER;
            case DECIMAL -> Type.DECIMAL;
            case FLAG -> Type.FLAG;
            case TEXT, WORD, HEX, HOST -> Type.TEXT;
            case STRUCT, LIST -> Type.STRUCT;
        };
        return new Column(
                column.key(),
                type,
                column.type().element() != null,
                item.members().stream().map(Column::of).toList());
    }
}
