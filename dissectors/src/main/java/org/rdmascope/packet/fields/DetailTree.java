package org.rdmascope.packet.fields;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.source.Frame;

/**
 * Everything about one frame, as a tree with the exact bits of each line.
 *
 * @param sources the frame's bytes, and then each reassembled message with the frames that it came from
 */
public record DetailTree(List<DetailNode> roots, List<Dissection.Source> sources) {
    public static DetailTree of(DissectedFrame packet) {
        Frame frame = packet.frame();
        List<Dissection.Source> sources = new ArrayList<>();
        sources.add(
                new Dissection.Source("Frame", packet.bytes(0), List.of(new Span(frame.number, 0, frame.captured))));
        sources.addAll(packet.dissection().reassembled());
        return new DetailTree(new TreeBuilder().roots(packet), sources);
    }

    /** Where a node's bytes were on the wire. */
    public List<Span> spans(DetailNode node) {
        List<Span> covering = new ArrayList<>();
        int position = 0;
        for (Span span : node.hasBytes() ? sources.get(node.source()).spans() : List.<Span>of()) {
            int from = Math.max(node.firstByte(), position);
            int to = Math.min(node.endByte(), position + span.length());
            if (from < to) {
                covering.add(new Span(span.frame(), span.offset() + from - position, to - from));
            }
            position += span.length();
        }
        return covering;
    }

    /** The narrowest node that covers a byte; of equally narrow ones, the deepest of the first. */
    public @Nullable DetailNode nodeAt(int source, int offset) {
        return narrowest(roots, source, offset);
    }

    private static @Nullable DetailNode narrowest(List<DetailNode> nodes, int source, int offset) {
        DetailNode best = null;
        for (DetailNode node : nodes) {
            DetailNode found = narrowest(node.children(), source, offset);
            if (found == null && node.source() == source && node.firstByte() <= offset && offset < node.endByte()) {
                found = node;
            }
            if (found != null && (best == null || found.bitLength() < best.bitLength())) {
                best = found;
            }
        }
        return best;
    }
}
