package org.rdmascope.output.share;

import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.Unnamed;
import org.rdmascope.wire.gen.Headers;

/** Fills the drafts with what a frame's dissection explains and the list allows. No other byte reaches them. */
final class Redactor {
    private record Replaced(Treatment treatment, int offset, int length, boolean littleEndian) {}

    /** How one kind of header is copied. */
    private static final class Plan {
        final byte[] keptBits;
        final Set<Replaced> replaced = new LinkedHashSet<>();

        Plan(int size) {
            keptBits = new byte[size];
        }

        void add(Treatment treatment, int bitOffset, int bitWidth, boolean littleEndian) {
            if (treatment == Treatment.KEEP) {
                for (int bit = bitOffset; bit < bitOffset + bitWidth; bit++) {
                    keptBits[bit / 8] |= (byte) (0x80 >> (bit % 8));
                }
            } else if (treatment != Treatment.ZERO) {
                replaced.add(new Replaced(treatment, bitOffset / 8, bitWidth / 8, littleEndian));
            }
        }
    }

    private final KeepList list;
    private final Replacements replacements;
    private final Drafts drafts;
    private final IdentityHashMap<Header<?>, Plan> plans = new IdentityHashMap<>();

    Redactor(KeepList list, Replacements replacements, Drafts drafts) {
        this.list = list;
        this.replacements = replacements;
        this.drafts = drafts;
    }

    void add(DissectedFrame packet) throws IOException {
        Dissection dissection = packet.dissection();
        // Replacements come second, so that they win over a header that takes the same bytes for plain numbers.
        for (int item = 0; item < dissection.size(); item++) {
            if (hasBytes(dissection, item)) {
                keep(packet, item);
            }
        }
        for (int item = 0; item < dissection.size(); item++) {
            if (hasBytes(dissection, item)) {
                replace(packet, item);
            }
        }
        keepErfExtensionTypes(packet.frame());
    }

    private static boolean hasBytes(Dissection dissection, int item) {
        return dissection.source(item) != Dissection.NO_SOURCE && dissection.length(item) > 0;
    }

    private void keep(DissectedFrame packet, int item) throws IOException {
        Dissection dissection = packet.dissection();
        int length = dissection.length(item);
        if (dissection.isHeader(item) || treatmentOfField(dissection, item) == Treatment.KEEP) {
            byte[] bytes = original(packet, item, 0, length);
            if (dissection.isHeader(item)) {
                byte[] keptBits = planOf(dissection.header(item)).keptBits;
                for (int at = 0; at < length; at++) {
                    bytes[at] &= keptBits[at];
                }
            }
            drafts.merge(Drafts.spans(packet, item, 0, length), bytes);
        }
    }

    private void replace(DissectedFrame packet, int item) throws IOException {
        Dissection dissection = packet.dissection();
        if (dissection.isHeader(item)) {
            for (Replaced part : planOf(dissection.header(item)).replaced) {
                replace(packet, item, part);
            }
            return;
        }
        Treatment treatment = treatmentOfField(dissection, item);
        if (treatment != Treatment.KEEP && treatment != Treatment.ZERO) {
            replace(packet, item, new Replaced(treatment, 0, dissection.length(item), false));
        }
    }

    private void replace(DissectedFrame packet, int item, Replaced part) throws IOException {
        int length = Math.min(part.length(), packet.dissection().length(item) - part.offset());
        if (length > 0) {
            byte[] value = inOrder(original(packet, item, part.offset(), length), part.littleEndian());
            drafts.put(
                    Drafts.spans(packet, item, part.offset(), length),
                    inOrder(replacements.of(part.treatment(), value), part.littleEndian()));
        }
    }

    private static byte[] inOrder(byte[] bytes, boolean reversed) {
        if (!reversed) {
            return bytes;
        }
        byte[] turned = new byte[bytes.length];
        for (int at = 0; at < bytes.length; at++) {
            turned[at] = bytes[bytes.length - 1 - at];
        }
        return turned;
    }

    private Treatment treatmentOfField(Dissection dissection, int item) {
        return list.of(dissection.field(item), Byte.SIZE * dissection.length(item));
    }

    private Plan planOf(Header<?> header) {
        return plans.computeIfAbsent(header, unused -> {
            Plan plan = new Plan(header.size());
            for (Slot slot : header.slots()) {
                plan.add(
                        list.of(slot.field(), slot.bitWidth()), slot.bitOffset(), slot.bitWidth(), slot.littleEndian());
            }
            for (Unnamed member : header.unnamed()) {
                plan.add(list.of(member), member.bitOffset(), member.bitWidth(), false);
            }
            return plan;
        });
    }

    private static byte[] original(DissectedFrame packet, int item, int skip, int length) {
        int source = packet.dissection().source(item);
        int start = packet.start(source) + packet.dissection().offset(item) + skip;
        return Arrays.copyOfRange(packet.array(source), start, start + length);
    }

    /** The first byte of each says whether another follows, and so where the packet begins. */
    private void keepErfExtensionTypes(Frame frame) throws IOException {
        int size = Headers.ERF_EXTENSION.size();
        for (int at = Headers.ERF_RECORD.size(); at + size <= frame.pseudoHeader; at += size) {
            drafts.edit(frame.number)[at] = frame.bytes[frame.offset + at];
        }
    }
}
