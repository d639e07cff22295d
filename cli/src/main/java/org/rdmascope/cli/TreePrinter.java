package org.rdmascope.cli;

import java.util.Set;
import org.rdmascope.fields.DetailNode;
import org.rdmascope.fields.DissectedFrame;
import org.rdmascope.fields.Effort;
import org.rdmascope.fields.TextBuffer;
import org.rdmascope.fields.TreeBuilder;
import org.rdmascope.wire.Field;

/** {@code -V} and {@code -O}: every field of each packet, indented. */
final class TreePrinter implements PacketPrinter {
    private final TreeBuilder trees = new TreeBuilder();
    private final Set<String> expanded;

    /** @param expanded the protocols to show in full; all if empty */
    TreePrinter(Set<String> expanded) {
        this.expanded = expanded;
    }

    @Override
    public Effort effort() {
        return Effort.TRACKING;
    }

    @Override
    public void print(DissectedFrame packet, TextBuffer out) {
        for (DetailNode root : trees.roots(packet)) {
            Field protocol = root.field();
            if (expanded.isEmpty() || (protocol != null && expanded.contains(protocol.name()))) {
                print(root, 0, out);
            } else {
                out.append(root.text()).append('\n');
            }
        }
        out.append('\n');
    }

    private static void print(DetailNode node, int indent, TextBuffer out) {
        out.alignLeft(out.size(), indent).append(node.text()).append('\n');
        for (DetailNode child : node.children()) {
            print(child, indent + 4, out);
        }
    }
}
