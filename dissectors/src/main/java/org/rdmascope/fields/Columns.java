package org.rdmascope.fields;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.dissect.Dissection;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** The columns of the packet list. Make one for each thread. */
public final class Columns {
    /** One row's texts, for a front end that keeps them. */
    public record Row(String source, String destination, String protocol, int length, String info) {}

    /** The summaries of these only speak for a frame that holds nothing more telling. */
    private static final Set<String> CARRIERS = Set.of("eth", "vlan", "ip", "ipv6", "udp", "tcp");

    private static final Set<String> SOURCES = Set.of(
            "eth.src",
            "sll.src.eth",
            "ip.src",
            "ipv6.src",
            "infiniband.lrh.slid",
            "infiniband.grh.sgid",
            "ipoib.grh.sgid");
    private static final Set<String> DESTINATIONS =
            Set.of("eth.dst", "ip.dst", "ipv6.dst", "infiniband.lrh.dlid", "infiniband.grh.dgid", "ipoib.dgid");

    /** What the columns need to know about one type of item. */
    private static final class Role {
        final SummaryTemplate summary;
        final boolean speaks;
        final boolean carrier;

        @Nullable
        Slot source;

        @Nullable
        Slot destination;

        Role(int type) {
            summary = new SummaryTemplate(type);
            speaks = !summary.isEmpty() && !summary.isMark();
            carrier = CARRIERS.contains(
                    type >= 0
                            ? Headers.ALL.get(type).protocol()
                            : Fields.ALL.get(~type).protocol());
            for (Slot slot : type >= 0 ? Headers.ALL.get(type).slots() : List.<Slot>of()) {
                source = SOURCES.contains(slot.field().name()) ? slot : source;
                destination = DESTINATIONS.contains(slot.field().name()) ? slot : destination;
            }
        }
    }

    private final int fieldCount = Fields.ALL.size();
    private final Role[] roles = new Role[fieldCount + Headers.ALL.size()];
    private final Values address = new Values();
    private final AddressTexts texts = new AddressTexts();

    public Row row(DissectedFrame packet) {
        TextBuffer text = new TextBuffer();
        source(packet, text);
        String source = text.toString();
        destination(packet, text.clear());
        String destination = text.toString();
        info(packet, text.clear());
        return new Row(source, destination, protocol(packet), packet.length(), text.toString());
    }

    /** The innermost address. */
    public void source(DissectedFrame packet, TextBuffer out) {
        address(packet, true, out);
    }

    public void destination(DissectedFrame packet, TextBuffer out) {
        address(packet, false, out);
    }

    private void address(DissectedFrame packet, boolean source, TextBuffer out) {
        for (int item = packet.layers().ownItems() - 1; item >= 0; item--) {
            Role role = role(packet.dissection().type(item));
            Slot slot = source ? role.source : role.destination;
            if (slot != null && WireReader.addSlot(packet, item, slot, address.clear())) {
                texts.write(slot.field(), address, out);
                return;
            }
        }
    }

    /** The innermost protocol's short name. As in Wireshark, RoCEv1 is RoCE and RoCEv2, being routable, is RRoCE. */
    public String protocol(DissectedFrame packet) {
        Layers layers = packet.layers();
        int top = layers.top();
        if (top == Layers.NONE) {
            return "Unknown";
        }
        if (layers.is(top, Fields.INFINIBAND)) {
            int first = packet.dissection().type(layers.firstItem(top));
            if (first != Headers.LRH.id()) {
                return first == Headers.GRH.id() ? "RoCE" : "RRoCE";
            }
        }
        return layers.protocol(top).summary();
    }

    /** The summaries that the grammars give to the frame's headers and fields, and then its marks. */
    public void info(DissectedFrame packet, TextBuffer out) {
        Dissection dissection = packet.dissection();
        int start = out.size();
        int lastSpeaker = dissection.size() - 1;
        while (lastSpeaker >= 0 && !(dissection.isHeader(lastSpeaker) && role(dissection.type(lastSpeaker)).speaks)) {
            lastSpeaker--;
        }
        int previousLayer = Layers.NONE;
        for (int item = 0; item < dissection.size(); item++) {
            Role role = role(dissection.type(item));
            if (role.speaks && (!role.carrier || item >= lastSpeaker)) {
                int layer = packet.layers().of(item);
                if (write(role.summary, packet, item, start, layer != previousLayer, out)) {
                    previousLayer = layer;
                }
            }
        }
        for (int item = 0; item < dissection.size(); item++) {
            if (!dissection.isHeader(item)
                    && role(dissection.type(item)).summary.isMark()) {
                write(role(dissection.type(item)).summary, packet, item, start, false, out);
            }
        }
    }

    private static boolean write(
            SummaryTemplate summary, DissectedFrame packet, int item, int lineStart, boolean newLayer, TextBuffer out) {
        int before = out.size();
        if (before > lineStart) {
            (newLayer ? out.append(',') : out).append(' ');
        }
        int afterSeparator = out.size();
        summary.write(packet, item, out);
        if (out.size() == afterSeparator) {
            out.truncate(before);
        }
        return out.size() > before;
    }

    private Role role(int type) {
        Role role = roles[fieldCount + type];
        if (role == null) {
            role = new Role(type);
            roles[fieldCount + type] = role;
        }
        return role;
    }
}
