package org.rdmascope.packet.fields;

import java.util.Arrays;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/**
 * Groups the items of a dissection by protocol. An item joins the latest layer of its protocol, so a trailing CRC finds
 * its packet; the header that opened a layer opens another when it comes again, as in a tunnel.
 */
public final class Layers {
    /** The layer of an item that belongs to no protocol. */
    public static final int NONE = -1;

    private int count;
    private int[] protocols = new int[16];
    private int[] openers = new int[16];
    private int[] firstItems = new int[16];
    private int[] layerOfItem = new int[32];
    private int top;
    private int ownItems;
    private GrammarFields grammarFields = GrammarFields.NONE;

    Layers() {}

    void find(Dissection dissection) {
        count = 0;
        top = NONE;
        grammarFields = dissection.grammarFields();
        if (layerOfItem.length < dissection.size()) {
            layerOfItem = new int[2 * dissection.size()];
        }
        int payload = NONE;
        ownItems = dissection.size();
        for (int item = 0; item < dissection.size(); item++) {
            int type = dissection.type(item);
            int protocol = FieldNames.protocolOfType(type, grammarFields);
            layerOfItem[item] = protocol == NONE ? NONE : join(protocol, type, item);
            if (isQuoting(type)) {
                ownItems = Math.min(ownItems, item + 1);
            } else if (payload == NONE && isPayload(type)) {
                payload = item;
            }
        }
        for (int item = payload; payload != NONE && top != NONE && item < dissection.size(); item++) {
            if (isPayload(dissection.type(item)) && protocols[layerOfItem[item]] == protocols[top]) {
                layerOfItem[item] = join(Fields.DATA.id(), NONE, item);
            }
        }
    }

    private static boolean isPayload(int type) {
        return type == ~Fields.INFINIBAND_PAYLOAD.id() || type == ~Fields.IWARP_DDP_PAYLOAD.id();
    }

    private static boolean isQuoting(int type) {
        return type == Headers.ICMP.id() || type == Headers.ICMPV6.id();
    }

    /** How many of the first items describe this packet, and not one that an ICMP error quotes. */
    int ownItems() {
        return ownItems;
    }

    private int join(int protocol, int type, int item) {
        int layer = count - 1;
        while (layer >= 0 && protocols[layer] != protocol) {
            layer--;
        }
        boolean beginsMessage = type == ~protocol && GrammarFields.isOwn(protocol);
        if (layer < 0 || beginsMessage || (type >= 0 && openers[layer] == type)) {
            layer = open(protocol, item);
        }
        if (type >= 0 && openers[layer] == NONE) {
            openers[layer] = type;
            firstItems[layer] = item;
        }
        return layer;
    }

    private int open(int protocol, int item) {
        if (count == protocols.length) {
            protocols = Arrays.copyOf(protocols, 2 * count);
            openers = Arrays.copyOf(openers, 2 * count);
            firstItems = Arrays.copyOf(firstItems, 2 * count);
        }
        protocols[count] = protocol;
        openers[count] = NONE;
        firstItems[count] = item;
        if (protocol != Fields.RDMA.id() && protocol != Fields.DATA.id() && item < ownItems) {
            top = count;
        }
        return count++;
    }

    public int count() {
        return count;
    }

    public Field protocol(int layer) {
        return grammarFields.withId(protocols[layer]);
    }

    public boolean is(int layer, Field protocol) {
        return layer != NONE && protocols[layer] == protocol.id();
    }

    /** The layer's first header or, if it has none, its first field. */
    public int firstItem(int layer) {
        return firstItems[layer];
    }

    /** A payload that no protocol claimed is in a layer of {@code data}. */
    public int of(int item) {
        return layerOfItem[item];
    }

    /** The innermost protocol on the wire, or {@link #NONE}. */
    public int top() {
        return top;
    }
}
