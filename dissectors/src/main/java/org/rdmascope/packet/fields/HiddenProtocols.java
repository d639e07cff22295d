package org.rdmascope.packet.fields;

import java.util.BitSet;
import java.util.Collection;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Shows frames without some protocols and all that those carry, whose bytes become {@code data}. For one thread. */
public final class HiddenProtocols {
    private final BitSet chosen = new BitSet();
    private final BitSet shown = new BitSet();
    private final Dissection rest = new Dissection(true);
    private final DissectedFrame view = new DissectedFrame();

    public HiddenProtocols(Collection<Field> protocols) {
        protocols.forEach(protocol -> chosen.set(protocol.id()));
    }

    /** The result is reused by the next call. What the analysis says of the frame stays. */
    public DissectedFrame apply(DissectedFrame packet) {
        Dissection all = packet.dissection();
        shown.clear();
        rest.clear();
        rest.use(all.grammarFields());
        all.reassembled().forEach(rest::restoreSource);
        boolean hides = false;
        int first = -1;
        for (int item = 0; item < all.size(); item++) {
            int protocol = FieldNames.protocolOfType(all.type(item), all.grammarFields());
            if (protocol != Layers.NONE) {
                hides |= chosen.get(protocol) && protocol != Fields.RDMA.id();
                // A protocol below goes on after the hidden one, with a CRC or with its next message.
                shown.set(
                        protocol,
                        !chosen.get(protocol) && (!hides || shown.get(protocol) || protocol == Fields.RDMA.id()));
            }
            if (protocol != Layers.NONE && !shown.get(protocol)) {
                first = first < 0 && all.isHeader(item) ? item : first;
            } else if (all.isText(item)) {
                rest.restoreText(all.field(item), all.text(item), all.source(item), all.offset(item), all.length(item));
            } else {
                rest.restore(all.type(item), all.source(item), all.offset(item), all.length(item), all.number(item));
            }
        }
        if (first >= 0 && !shown.get(Fields.INFINIBAND.id()) && !chosen.get(Fields.DATA.id())) {
            addData(packet, first);
        }
        long time = packet.frame().time;
        return view.set(packet.frame(), rest, time - packet.sinceFirst(), time - packet.sincePrevious());
    }

    /** From the first hidden header to the next one that is shown, or to the end of what carries it. */
    private void addData(DissectedFrame packet, int first) {
        int source = packet.dissection().source(first);
        int start = packet.dissection().offset(first);
        int end = packet.size(source);
        for (int item = 0; item < rest.size(); item++) {
            int type = rest.type(item);
            if (type == ~Fields.DATA_DATA.id()
                    || type == ~Fields.IWARP_DDP_PAYLOAD.id()
                    || type == ~Fields.IWARP_MPA_PRIVATEDATA.id()) {
                return;
            }
            if (rest.source(item) == source
                    && type >= 0
                    && FieldNames.protocolOfType(type, rest.grammarFields()) != Layers.NONE
                    && rest.offset(item) > start) {
                end = Math.min(end, rest.offset(item));
            } else if (source == 0 && (type == ~Fields.UDP_PAYLOAD.id() || type == ~Fields.TCP_PAYLOAD.id())) {
                end = Math.min(end, rest.offset(item) + rest.length(item));
            }
        }
        if (end > start) {
            rest.restore(~Fields.DATA_DATA.id(), source, start, end - start, (long) end - start);
        }
    }
}
