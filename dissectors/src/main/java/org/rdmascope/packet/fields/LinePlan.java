package org.rdmascope.packet.fields;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** Which of a frame's items feed the columns. That depends only on their types, so frames of one shape share a plan. */
final class LinePlan {
    /** An item that holds an address. */
    record Place(int item, Slot slot) {}

    /** An item with words for the Info column. A mark has no layer. */
    record Speaker(int item, SummaryTemplate summary, int layer) {}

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

    /** The innermost first; the snap length may have cut it off. */
    final Place[] sources;

    final Place[] destinations;
    final Speaker[] speakers;
    final String protocol;
    private final int[] types;

    LinePlan(DissectedFrame packet, IntFunction<SummaryTemplate> summaries) {
        Dissection dissection = packet.dissection();
        types = new int[dissection.size()];
        for (int item = 0; item < types.length; item++) {
            types[item] = dissection.type(item);
        }
        sources = places(packet, SOURCES);
        destinations = places(packet, DESTINATIONS);
        speakers = speakers(packet, summaries);
        protocol = protocol(packet);
    }

    static int hashOf(Dissection dissection) {
        int hash = 0;
        for (int item = 0, size = dissection.size(); item < size; item++) {
            hash = 31 * hash + dissection.type(item);
        }
        return hash;
    }

    boolean fits(Dissection dissection) {
        int differences = types.length ^ dissection.size();
        for (int item = 0; differences == 0 && item < types.length; item++) {
            differences = types[item] ^ dissection.type(item);
        }
        return differences == 0;
    }

    private static Place[] places(DissectedFrame packet, Set<String> names) {
        List<Place> places = new ArrayList<>();
        for (int item = packet.layers().ownItems() - 1; item >= 0; item--) {
            for (Slot slot : packet.dissection().isHeader(item)
                    ? packet.dissection().header(item).slots()
                    : List.<Slot>of()) {
                if (names.contains(slot.field().name())) {
                    places.add(new Place(item, slot));
                }
            }
        }
        return places.toArray(new Place[0]);
    }

    private static Speaker[] speakers(DissectedFrame packet, IntFunction<SummaryTemplate> summaries) {
        Dissection dissection = packet.dissection();
        int lastHeader = dissection.size() - 1;
        while (lastHeader >= 0
                && !(dissection.isHeader(lastHeader)
                        && !summaries.apply(dissection.type(lastHeader)).isEmpty())) {
            lastHeader--;
        }
        List<Speaker> speakers = new ArrayList<>();
        List<Speaker> marks = new ArrayList<>();
        for (int item = 0; item < dissection.size(); item++) {
            SummaryTemplate summary = summaries.apply(dissection.type(item));
            String protocol = dissection.isHeader(item)
                    ? dissection.header(item).protocol()
                    : dissection.field(item).protocol();
            if (summary.isMark()) {
                marks.add(new Speaker(item, summary, Layers.NONE));
            } else if (!summary.isEmpty() && (item >= lastHeader || !CARRIERS.contains(protocol))) {
                speakers.add(new Speaker(item, summary, packet.layers().of(item)));
            }
        }
        speakers.addAll(marks);
        return speakers.toArray(new Speaker[0]);
    }

    /** As in Wireshark, RoCEv1 is RoCE and RoCEv2, being routable, is RRoCE. */
    private static String protocol(DissectedFrame packet) {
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
}
