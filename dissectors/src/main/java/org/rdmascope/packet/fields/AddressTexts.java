package org.rdmascope.packet.fields;

import org.rdmascope.wire.Field;
import org.rdmascope.wire.WireStream;

/** Remembers the text of recent addresses, since a capture repeats a few of them millions of times. */
final class AddressTexts {
    private static final int SLOT_BITS = 8;

    private static final class Entry {
        final TextBuffer text = new TextBuffer();
        Field.Kind kind = Field.Kind.LABEL;
        long high;
        long low;
    }

    private final Entry[] entries = new Entry[1 << SLOT_BITS];
    private final WireStream stream = new WireStream();

    /** Writes the first of the values, which is an Ethernet or IP address, a GID or a LID. */
    void write(Field field, Values address, TextBuffer out) {
        boolean wide = field.kind() == Field.Kind.IPV6;
        long high = wide ? stream.at(address.array(0), address.offset(0)).readS8be() : 0;
        long low = wide ? stream.readS8be() : address.number(0);
        int slot = (int) (((31 * high + low) * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - SLOT_BITS));
        Entry entry = entries[slot];
        if (entry == null) {
            entry = new Entry();
            entries[slot] = entry;
        }
        if (entry.kind != field.kind() || entry.high != high || entry.low != low) {
            entry.kind = field.kind();
            entry.high = high;
            entry.low = low;
            ValueFormat.plain(
                    field, address, 0, entry.text.clear().append(field.kind() == Field.Kind.UNSIGNED ? "LID: " : ""));
        }
        out.append(entry.text.array(), 0, entry.text.size());
    }
}
