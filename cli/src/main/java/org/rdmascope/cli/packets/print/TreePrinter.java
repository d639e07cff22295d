package org.rdmascope.cli.packets.print;

import java.util.Set;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.TreeBuilder;
import org.rdmascope.wire.Field;

/** {@code -V} and {@code -O}: every field of each packet, indented. */
public final class TreePrinter implements PacketPrinter {
    private final TreeBuilder trees = new TreeBuilder();
    private final Set<String> expanded;

    /** @param expanded the protocols to show in full; all if empty */
    public TreePrinter(Set<String> expanded) {
        this.expanded = expanded;
    }

    @Override
    public AnalysisLevel effort() {
        return AnalysisLevel.TRACKING;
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
