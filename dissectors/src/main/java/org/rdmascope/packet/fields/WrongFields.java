package org.rdmascope.packet.fields;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.gen.Fields;

/** Marks the lines of a detail tree that break a rule. */
final class WrongFields {
    private static final String MARK = " [breaks ";

    private WrongFields() {}

    static List<DetailNode> marked(List<DetailNode> roots, Dissection dissection) {
        List<DetailNode> tree = roots;
        for (int item = 0; item < dissection.size(); item++) {
            if (dissection.type(item) == ~Fields.RDMA_BREACH_FIELD.id()) {
                // The rule comes just before the field's name, and the value that was seen just after it.
                boolean hasValue =
                        item + 1 < dissection.size() && dissection.type(item + 1) == ~Fields.RDMA_BREACH_SEEN.id();
                DetailNode wrong = find(tree, dissection.text(item), hasValue ? dissection.text(item + 1) : "");
                tree = wrong == null ? tree : replaced(tree, wrong, MARK + dissection.text(item - 1) + "]");
            }
        }
        return tree;
    }

    /** A segment may hold several messages. Then only the value tells which is meant. */
    private static @Nullable DetailNode find(List<DetailNode> tree, String name, String seen) {
        List<DetailNode> named = all(tree)
                .filter(node -> node.field() != null && node.field().name().equals(name))
                .toList();
        List<DetailNode> fitting = named.size() == 1
                ? named
                : named.stream().filter(node -> node.value().equals(seen)).toList();
        return fitting.size() == 1 ? fitting.get(0) : null;
    }

    private static Stream<DetailNode> all(List<DetailNode> nodes) {
        return nodes.stream().flatMap(node -> Stream.concat(Stream.of(node), all(node.children())));
    }

    private static List<DetailNode> replaced(List<DetailNode> nodes, DetailNode wrong, String mark) {
        return nodes.stream()
                .map(node -> new DetailNode(
                        node.field(),
                        node.equals(wrong) ? node.text() + mark : node.text(),
                        node.value(),
                        node.source(),
                        node.bitOffset(),
                        node.bitLength(),
                        replaced(node.children(), wrong, mark),
                        node.breaksRule() || node.equals(wrong)))
                .toList();
    }
}
