package org.rdmascope.browse;

import java.io.IOException;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TimeFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.Scratch;
import org.rdmascope.store.StoreReader;
import org.rdmascope.wire.Field;

/** An order of the packet list: by one of its own columns or by a field, under the name that {@link PacketRows} gives it. */
public record PacketSort(String column, boolean descending) {
    public static final PacketSort NONE = new PacketSort(PacketRows.FRAME, false);

    /** Frames in their captured order. */
    public interface Frames {
        long at(long position) throws IOException;
    }

    private interface Key {
        long[] of(long frame, long frameBefore) throws IOException;
    }

    /** Orders the positions below {@code count}. Interrupting the thread stops it. */
    public Order order(
            PacketStore store, Frames frames, long count, TimeFormat time, Scratch scratch, DoubleConsumer progress)
            throws IOException {
        Key key = key(store.reader(), time);
        return Order.of(
                sort -> {
                    for (long position = 0, before = 0; position < count; position++) {
                        Interrupts.check();
                        if (position % 4096 == 0) {
                            // The merge that follows takes the rest.
                            progress.accept(0.85 * (double) position / (double) count);
                        }
                        long frame = frames.at(position);
                        sort.add(key.of(frame, position == 0 ? frame : before), position);
                        before = frame;
                    }
                },
                descending,
                scratch);
    }

    private Key key(StoreReader reader, TimeFormat time) {
        return switch (column) {
            case PacketRows.FRAME -> (frame, before) -> SortKey.of(frame);
            case PacketRows.TIME ->
                (frame, before) -> {
                    long zero = time == TimeFormat.DELTA
                            ? reader.frame(Math.max(1, frame - 1)).time
                            : time == TimeFormat.DELTA_DISPLAYED ? reader.frame(before).time : 0;
                    return SortKey.of(reader.frame(frame).time - zero);
                };
            default -> field(reader, FieldNames.find(PacketRows.fieldOf(column), reader.grammarFields()));
        };
    }

    /** By the field's first value. */
    private static Key field(StoreReader reader, @Nullable Field field) {
        if (field == null) {
            return (frame, before) -> SortKey.UNKNOWN;
        }
        FieldReader values = FieldReader.of(field);
        boolean signed = field.kind() == Field.Kind.DURATION || field.kind() == Field.Kind.SIGNED;
        return (frame, before) -> {
            DissectedFrame packet = reader.read(frame);
            if (field.kind().isBytes()) {
                return SortKey.of(values.text(packet));
            }
            Values found = values.read(packet);
            if (field.kind() == Field.Kind.REAL && found.count() > 0) {
                // The bits of negative doubles are in the reverse order.
                long bits = found.number(0);
                return SortKey.of(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
            }
            return found.count() == 0 ? SortKey.UNKNOWN : SortKey.of(found.number(0) + (signed ? 0 : Long.MIN_VALUE));
        };
    }
}
