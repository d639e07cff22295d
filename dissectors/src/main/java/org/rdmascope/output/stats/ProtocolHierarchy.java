package org.rdmascope.output.stats;

import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.Layers;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Counts frames and bytes under each chain of protocols. */
public final class ProtocolHierarchy {
    public static final class Node {
        private final String protocol;
        private final Map<String, Node> children = new LinkedHashMap<>();
        private long frames;
        private long bytes;

        private Node(String protocol) {
            this.protocol = protocol;
        }

        public String protocol() {
            return protocol;
        }

        public long frames() {
            return frames;
        }

        public long bytes() {
            return bytes;
        }

        /** In the order first seen. */
        public Collection<Node> children() {
            return children.values();
        }
    }

    /** Made-up stacks of tunnels could otherwise grow the tree without end. Past it, frames count at their parents. */
    private static final int MAX_NODES = 10_000;

    private final Node root = new Node("");
    private final BitSet seenSinceLink = new BitSet();
    private int nodes;

    public void add(DissectedFrame packet) {
        Layers layers = packet.layers();
        Node node = root;
        seenSinceLink.clear();
        for (int layer = 0; layer < layers.count() && node != null; layer++) {
            Field protocol = layers.protocol(layer);
            if (layers.is(layer, Fields.ETH)
                    || layers.is(layer, Fields.IP)
                    || layers.is(layer, Fields.IPV6)
                    || layers.is(layer, Fields.VLAN)) {
                seenSinceLink.clear();
            }
            // Several messages in one segment are one frame of their protocol.
            if (!layers.is(layer, Fields.RDMA) && !seenSinceLink.get(protocol.id())) {
                seenSinceLink.set(protocol.id());
                node = count(node, protocol.name(), packet.length());
            }
        }
    }

    private @Nullable Node count(Node parent, String protocol, int length) {
        Node node = parent.children.get(protocol);
        if (node == null) {
            if (nodes == MAX_NODES) {
                return null;
            }
            nodes++;
            node = new Node(protocol);
            parent.children.put(protocol, node);
        }
        node.frames++;
        node.bytes += length;
        return node;
    }

    public Collection<Node> roots() {
        return root.children();
    }
}
