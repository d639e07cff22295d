package org.rdmascope.packet.fields;

import org.rdmascope.wire.Field;

/** Reads one field from frame after frame without allocating. Make one for each thread. */
public abstract class FieldReader {
    final Values values = new Values();
    private final Field field;

    FieldReader(Field field) {
        this.field = field;
    }

    public static FieldReader of(Field field) {
        if (field.kind() == Field.Kind.PROTOCOL) {
            return new ProtocolReader(field);
        }
        return ComputedReader.computes(field) ? new ComputedReader(field) : new WireReader(field);
    }

    public final Field field() {
        return field;
    }

    /** Every occurrence, in order. The result is valid until the next call, and while the frame is. */
    public abstract Values read(DissectedFrame packet);

    /** The occurrences as {@code -T fields} prints them, joined by commas; empty if there is none. */
    public final String text(DissectedFrame packet) {
        Values found = read(packet);
        TextBuffer out = new TextBuffer();
        for (int i = 0; i < found.count(); i++) {
            ValueFormat.plain(field, found, i, i == 0 ? out : out.append(','));
        }
        return out.toString();
    }
}
