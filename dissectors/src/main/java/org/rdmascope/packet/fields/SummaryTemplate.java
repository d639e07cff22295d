package org.rdmascope.packet.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.ValueNames;
import org.rdmascope.wire.gen.Headers;

/** A compiled {@code -summary} of a header or a field. The syntax is in ksy/README.md. */
final class SummaryTemplate {
    /** Words, and then a value or words that depend on one. */
    private static final class Part {
        byte[] words = new byte[0];

        @Nullable
        Field field;

        @Nullable
        Slot slot;

        byte @Nullable [] conditional;
        boolean anyButZero;
        long expected;
        char base;

        /** The names of the small values, ready to copy. */
        byte[][] names = new byte[0][];
    }

    private static final int NAMES_KEPT = 256;

    private final Values value = new Values();
    private final Part[] parts;
    private final boolean mark;

    /** @param type a {@code Dissection.type} */
    SummaryTemplate(int type, GrammarFields own) {
        // The summary of a protocol is its short name, which the Protocol column has.
        String text = type >= 0
                ? Headers.ALL.get(type).summary()
                : own.withId(~type).kind() == Field.Kind.PROTOCOL && GrammarFields.isOwn(~type)
                        ? ""
                        : own.withId(~type).summary();
        mark = type < 0 && text.contains("[");
        List<Part> compiled = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            int open = text.indexOf('{', at);
            int close = open < 0 ? text.length() : text.indexOf('}', open);
            Part part = open < 0 ? new Part() : placeholder(type, own, text.substring(open + 1, close));
            part.words = text.substring(at, open < 0 ? close : open).getBytes(UTF_8);
            compiled.add(part);
            at = close + 1;
        }
        parts = compiled.toArray(new Part[0]);
    }

    private static Part placeholder(int type, GrammarFields own, String text) {
        Part part = new Part();
        String name = text;
        int question = name.indexOf('?');
        if (question >= 0) {
            part.conditional = name.substring(question + 1).getBytes(UTF_8);
            int equals = name.lastIndexOf('=', question);
            part.anyButZero = equals < 0;
            part.expected = equals < 0 ? 0 : Long.decode(name.substring(equals + 1, question));
            name = name.substring(0, equals < 0 ? question : equals);
        } else if (name.endsWith(":x") || name.endsWith(":d")) {
            part.base = name.charAt(name.length() - 1);
            name = name.substring(0, name.length() - 2);
        }
        Slot slot = type < 0 ? null : slotNamed(Headers.ALL.get(type), name);
        Field field = slot == null ? own.withId(~type) : slot.field();
        part.slot = slot;
        part.field = field;
        return part;
    }

    private static Slot slotNamed(Header<?> header, String name) {
        Slot best = null;
        for (Slot slot : header.slots()) {
            String full = slot.field().name();
            if ((full.equals(name) || full.endsWith("." + name))
                    && (best == null || full.length() < best.field().name().length())) {
                best = slot;
            }
        }
        if (best == null) {
            throw new IllegalStateException("the summary of " + header + " names " + name + ", which it does not hold");
        }
        return best;
    }

    boolean isEmpty() {
        return parts.length == 0;
    }

    /** Whether it is a remark in square brackets, which goes after the rest. */
    boolean isMark() {
        return mark;
    }

    /** Stops at the first field that the snap length cut off. */
    void write(DissectedFrame packet, int item, TextBuffer out) {
        for (Part part : parts) {
            Field field = part.field;
            value.clear();
            if (part.slot != null) {
                if (!WireReader.addSlot(packet, item, part.slot, value)) {
                    return;
                }
            } else if (field != null) {
                WireReader.addItem(packet, item, value);
            }
            if (part.words.length > 0) {
                out.append(part.words);
            }
            if (field != null) {
                writeValue(part, field, out);
            }
        }
    }

    private void writeValue(Part part, Field field, TextBuffer out) {
        long number = value.number(0);
        if (part.conditional != null) {
            if (part.anyButZero ? number != 0 : number == part.expected) {
                out.append(part.conditional);
            }
        } else if (part.base == 'd') {
            out.decimal(number);
        } else if (part.base == 'x') {
            out.append("0x").hex(number, (field.bits() + 3) / 4);
        } else if (!ValueNames.NONE.equals(field.names())) {
            out.append(nameOf(part, field, number));
        } else {
            ValueFormat.plain(field, value, 0, out);
        }
    }

    private byte[] nameOf(Part part, Field field, long number) {
        if (part.names.length == 0) {
            part.names = new byte[NAMES_KEPT][];
        }
        boolean kept = number >= 0 && number < NAMES_KEPT;
        byte[] name = kept ? part.names[(int) number] : null;
        if (name == null) {
            String words = field.names().find(number);
            TextBuffer text = new TextBuffer();
            if (words == null) {
                ValueFormat.plain(field, value, 0, text);
            }
            name = (words != null ? words : text.toString()).getBytes(UTF_8);
            if (kept) {
                part.names[(int) number] = name;
            }
        }
        return name;
    }
}
