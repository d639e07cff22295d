package org.rdmascope.packet.fields;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.gen.Headers;

/** A field that headers hold, or that a decoder or tracker adds by itself. */
final class WireReader extends FieldReader {
    private final int ownType;

    /** By header id; filled as headers are met. */
    private final Slot[][] slots = new Slot[Headers.ALL.size()][];

    WireReader(Field field) {
        super(field);
        ownType = ~field.id();
    }

    @Override
    public Values read(DissectedFrame packet) {
        values.clear();
        Dissection dissection = packet.dissection();
        for (int item = 0, size = dissection.size(); item < size; item++) {
            int type = dissection.type(item);
            if (type >= 0) {
                Slot[] held = slots[type];
                for (Slot slot : held != null ? held : findSlots(type)) {
                    addSlot(packet, item, slot, values);
                }
            } else if (type == ownType) {
                addItem(packet, item, values);
            }
        }
        return values;
    }

    private Slot[] findSlots(int header) {
        List<Slot> held = new ArrayList<>();
        for (Slot slot : Headers.ALL.get(header).slots()) {
            if (slot.field().id() == field().id()) {
                held.add(slot);
            }
        }
        slots[header] = held.toArray(new Slot[0]);
        return slots[header];
    }

    /** False if the header was cut before the field's end. */
    static boolean addSlot(DissectedFrame packet, int item, Slot slot, Values out) {
        Field.Kind kind = slot.field().kind();
        int available = packet.dissection().length(item);
        if (kind == Field.Kind.LABEL) {
            out.add(1);
        } else if (slot.endByte() > available) {
            return false;
        } else if (kind.isBytes()) {
            addBytes(
                    kind,
                    packet.arrayOf(item),
                    packet.at(item) + slot.firstByte(),
                    slot.endByte() - slot.firstByte(),
                    out);
        } else {
            out.add(slot.read(packet.arrayOf(item), packet.at(item)));
        }
        return true;
    }

    static void addItem(DissectedFrame packet, int item, Values out) {
        Dissection dissection = packet.dissection();
        Field.Kind kind = dissection.field(item).kind();
        if (!kind.isBytes()) {
            out.add(kind == Field.Kind.LABEL ? 1 : dissection.number(item));
        } else if (dissection.isText(item)) {
            out.add(dissection.text(item));
        } else {
            addBytes(kind, packet.arrayOf(item), packet.at(item), dissection.length(item), out);
        }
    }

    private static void addBytes(Field.Kind kind, byte[] array, int offset, int length, Values out) {
        int unpadded = length;
        while (kind == Field.Kind.TEXT && unpadded > 0 && array[offset + unpadded - 1] == 0) {
            unpadded--;
        }
        out.add(array, offset, unpadded);
    }
}
