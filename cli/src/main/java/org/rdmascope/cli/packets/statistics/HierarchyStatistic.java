package org.rdmascope.cli.packets.statistics;

import java.io.IOException;
import java.util.Collection;
import org.rdmascope.output.stats.ProtocolHierarchy;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.AnalysisLevel;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.TextBuffer;

/** {@code -z io,phs}. */
final class HierarchyStatistic extends Statistic {
    private static final String RULE = "=".repeat(67) + "\n";

    private final ProtocolHierarchy hierarchy = new ProtocolHierarchy();

    HierarchyStatistic(String filter, GrammarFields own) throws IOException {
        super(filter, AnalysisLevel.TRACKING, own);
    }

    @Override
    void add(DissectedFrame packet) {
        hierarchy.add(packet);
    }

    @Override
    public void end(TextBuffer out) {
        out.append("\n" + RULE + "Protocol Hierarchy Statistics\nFilter: " + filterText + "\n\n");
        write(hierarchy.roots(), 0, out);
        out.append(RULE);
    }

    private static void write(Collection<ProtocolHierarchy.Node> nodes, int indent, TextBuffer out) {
        for (ProtocolHierarchy.Node node : nodes) {
            int start = out.size();
            out.alignLeft(start, indent).append(node.protocol()).alignLeft(start, 40);
            out.append(" frames:")
                    .decimal(node.frames())
                    .append(" bytes:")
                    .decimal(node.bytes())
                    .append('\n');
            write(node.children(), indent + 2, out);
        }
    }
}
