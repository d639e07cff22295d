package org.rdmascope.packet.fields;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.gen.Fields;

/** Builds detail trees. Keep one for many frames, on one thread. */
public final class TreeBuilder {
    private static final int WIDEST_BIT_PICTURE = 32;

    private final Values value = new Values();
    private final TextBuffer text = new TextBuffer();
    private final List<FieldReader> frameFacts = new ArrayList<>();
    private final Map<Header<?>, List<Slot>> shownSlots = new HashMap<>();

    public TreeBuilder() {
        for (Field field : Fields.ALL) {
            if (field.name().startsWith("frame.")) {
                frameFacts.add(FieldReader.of(field));
            }
        }
    }

    /** The frame, its protocols from the outside in, what was derived, and then any marks. */
    public List<DetailNode> roots(DissectedFrame packet) {
        Layers layers = packet.layers();
        List<List<Integer>> members = new ArrayList<>();
        for (int layer = 0; layer < layers.count(); layer++) {
            members.add(new ArrayList<>());
        }
        List<DetailNode> last = new ArrayList<>();
        for (int item = 0; item < packet.dissection().size(); item++) {
            if (layers.of(item) != Layers.NONE) {
                members.get(layers.of(item)).add(item);
            } else if (!packet.dissection().isHeader(item)) {
                last.add(single(packet, item, packet.dissection().field(item)));
            }
        }
        List<DetailNode> roots = new ArrayList<>();
        roots.add(frame(packet));
        for (int layer = 0; layer < layers.count(); layer++) {
            Field protocol = layers.protocol(layer);
            DetailNode node = GrammarFields.isOwn(protocol.id())
                    ? message(packet, protocol, members.get(layer))
                    : layer(packet, protocol, members.get(layer));
            if (layers.is(layer, Fields.RDMA)) {
                last.add(0, node);
            } else {
                roots.add(node);
            }
        }
        roots.addAll(last);
        return WrongFields.marked(roots, packet.dissection());
    }

    private DetailNode frame(DissectedFrame packet) {
        List<DetailNode> facts = new ArrayList<>();
        for (FieldReader fact : frameFacts) {
            Values found = fact.read(packet);
            if (found.count() > 0) {
                facts.add(leaf(fact.field(), found, "", Dissection.NO_SOURCE, 0, 0, List.of()));
            }
        }
        Frame frame = packet.frame();
        String title = "Frame " + frame.number + ": " + packet.length() + " bytes on wire, "
                + (frame.captured - frame.pseudoHeader) + " bytes captured";
        return new DetailNode(Fields.FRAME, title, "", 0, 0, 8 * frame.captured, facts);
    }

    private DetailNode layer(DissectedFrame packet, Field protocol, List<Integer> items) {
        Dissection dissection = packet.dissection();
        boolean isData = protocol.id() == Fields.DATA.id();
        List<DetailNode> children = new ArrayList<>();
        int source = Dissection.NO_SOURCE;
        int start = Integer.MAX_VALUE;
        int end = 0;
        for (int item : items) {
            if (dissection.isHeader(item)) {
                children.addAll(header(packet, item, protocol));
            } else if (isData) {
                children.add(single(packet, item, Fields.DATA_DATA));
                children.add(leaf(
                        Fields.DATA_LEN,
                        value.clear().add(dissection.number(item)),
                        "",
                        Dissection.NO_SOURCE,
                        0,
                        0,
                        List.of()));
            } else {
                children.add(single(packet, item, dissection.field(item)));
            }
            if (dissection.isHeader(item) || isData) {
                source = source == Dissection.NO_SOURCE ? dissection.source(item) : source;
                if (dissection.source(item) == source) {
                    start = Math.min(start, dissection.offset(item));
                    end = Math.max(end, dissection.offset(item) + dissection.length(item));
                }
            }
        }
        start = Math.min(start, end);
        return new DetailNode(
                protocol, protocol.label() + endpoints(children), "", source, 8 * start, 8 * (end - start), children);
    }

    /** What a grammar of the user's made of a message. The first item is the message itself. */
    private DetailNode message(DissectedFrame packet, Field protocol, List<Integer> items) {
        Dissection dissection = packet.dissection();
        int whole = items.get(0);
        return new DetailNode(
                protocol,
                protocol.label(),
                "",
                dissection.source(whole),
                8 * dissection.offset(whole),
                8 * dissection.length(whole),
                members(packet, items.subList(1, items.size())));
    }

    private List<DetailNode> members(DissectedFrame packet, List<Integer> items) {
        List<DetailNode> nodes = new ArrayList<>();
        for (int next = 0; next < items.size(); ) {
            int item = items.get(next++);
            Field field = packet.dissection().field(item);
            int first = next;
            if (field.kind() == Field.Kind.LABEL) {
                next = (int) Math.min(items.size(), next + packet.dissection().number(item));
            }
            nodes.add(single(packet, item, field, members(packet, items.subList(first, next))));
        }
        return nodes;
    }

    /** What tells one Ethernet, IP, UDP or TCP layer from another while it is folded. */
    private static String endpoints(List<DetailNode> children) {
        String from = "";
        String to = "";
        for (DetailNode child : children) {
            Field field = child.field();
            switch (field == null ? "" : field.name().substring(field.name().indexOf('.') + 1)) {
                case "src" -> from = ", Src: " + child.value();
                case "dst" -> to = ", Dst: " + child.value();
                case "srcport" -> from = ", Src Port: " + child.value();
                case "dstport" -> to = ", Dst Port: " + child.value();
                default -> {}
            }
        }
        return from + to;
    }

    /** One node, or the header's fields side by side where a node of its own would say nothing new. */
    private List<DetailNode> header(DissectedFrame packet, int item, Field protocol) {
        Dissection dissection = packet.dissection();
        Header<?> header = dissection.header(item);
        List<Slot> slots = shownSlots.computeIfAbsent(header, TreeBuilder::withoutAliases);
        List<DetailNode> fields = nested(packet, item, slots);
        Slot self = selfOf(header);
        if (self == null && (slots.size() == 1 || header.label().equals(protocol.label()))) {
            return fields;
        }
        text.clear();
        if (self != null
                && self.field().kind() != Field.Kind.LABEL
                && WireReader.addSlot(packet, item, self, value.clear())) {
            ValueFormat.literal(self.field(), value, 0, text);
        }
        String title = header.label() + (dissection.length(item) < header.size() ? " (incomplete)" : "");
        return List.of(new DetailNode(
                self == null ? null : self.field(),
                title,
                text.toString(),
                dissection.source(item),
                8 * dissection.offset(item),
                8 * dissection.length(item),
                fields));
    }

    /** The slot of {@code -self}, which comes first, has the header's label and covers all of it. */
    private static @Nullable Slot selfOf(Header<?> header) {
        Slot first = header.slots().isEmpty() ? null : header.slots().get(0);
        return first != null
                        && first.bitWidth() == 8 * header.size()
                        && (first.field().kind() == Field.Kind.LABEL
                                || first.field().label().equals(header.label()))
                        && header.slots().size() > 1
                ? first
                : null;
    }

    /** In wire order, a wide field before those inside it, and each range of bits under its first name only. */
    private static List<Slot> withoutAliases(Header<?> header) {
        List<Slot> sorted = new ArrayList<>(header.slots()
                .subList(selfOf(header) == null ? 0 : 1, header.slots().size()));
        sorted.sort(Comparator.comparingInt(Slot::bitOffset).thenComparingInt(slot -> -slot.bitWidth()));
        List<Slot> shown = new ArrayList<>();
        for (Slot slot : sorted) {
            Slot before = shown.isEmpty() ? null : shown.get(shown.size() - 1);
            if (before == null || before.bitOffset() != slot.bitOffset() || before.bitWidth() != slot.bitWidth()) {
                shown.add(slot);
            }
        }
        return shown;
    }

    private List<DetailNode> nested(DissectedFrame packet, int item, List<Slot> slots) {
        List<DetailNode> nodes = new ArrayList<>();
        for (int next = 0; next < slots.size(); ) {
            Slot slot = slots.get(next++);
            int inside = next;
            while (next < slots.size()
                    && slots.get(next).bitOffset() + slots.get(next).bitWidth() <= slot.bitOffset() + slot.bitWidth()) {
                next++;
            }
            List<DetailNode> children = inside == next ? List.of() : nested(packet, item, slots.subList(inside, next));
            if (slot.endByte() <= packet.dissection().length(item)
                    && WireReader.addSlot(packet, item, slot, value.clear())) {
                int start = 8 * packet.dissection().offset(item) + slot.bitOffset();
                nodes.add(leaf(
                        slot.field(),
                        value,
                        bitPicture(packet, item, slot),
                        packet.dissection().source(item),
                        start,
                        slot.bitWidth(),
                        children));
            } else {
                nodes.addAll(children);
            }
        }
        return nodes;
    }

    /** {@code ..11 .... = } for a field that shares its bytes with others. */
    private static String bitPicture(DissectedFrame packet, int item, Slot slot) {
        int width = 8 * (slot.endByte() - slot.firstByte());
        if (width == slot.bitWidth() || width > WIDEST_BIT_PICTURE) {
            return "";
        }
        StringBuilder picture = new StringBuilder();
        for (int bit = 8 * slot.firstByte(); bit < 8 * slot.endByte(); bit++) {
            boolean own = bit >= slot.bitOffset() && bit < slot.bitOffset() + slot.bitWidth();
            int digit = packet.arrayOf(item)[packet.at(item) + bit / 8] >> (7 - bit % 8) & 1;
            picture.append(own ? (char) ('0' + digit) : '.').append(bit % 4 == 3 ? " " : "");
        }
        return picture + "= ";
    }

    private DetailNode single(DissectedFrame packet, int item, Field field) {
        return single(packet, item, field, List.of());
    }

    private DetailNode single(DissectedFrame packet, int item, Field field, List<DetailNode> children) {
        Dissection dissection = packet.dissection();
        WireReader.addItem(packet, item, value.clear());
        return leaf(
                field,
                value,
                "",
                dissection.source(item),
                8 * dissection.offset(item),
                8 * dissection.length(item),
                children);
    }

    private DetailNode leaf(
            Field field,
            Values found,
            String prefix,
            int source,
            int bitOffset,
            int bitLength,
            List<DetailNode> children) {
        // As in Wireshark, square brackets mean that the line was worked out and is not on the wire.
        boolean derived = source == Dissection.NO_SOURCE && !field.protocol().equals(Fields.FRAME.name());
        text.clear().append(derived ? "[" : prefix).append(field.label());
        boolean hasValue = field.kind() != Field.Kind.LABEL;
        if (hasValue) {
            ValueFormat.described(field, found, 0, text.append(": "));
        }
        String line = text.append(derived ? "]" : "").toString();
        text.clear();
        if (hasValue) {
            ValueFormat.literal(field, found, 0, text);
        }
        return new DetailNode(field, line, text.toString(), source, bitOffset, bitLength, children);
    }
}
