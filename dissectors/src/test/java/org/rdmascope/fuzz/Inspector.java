package org.rdmascope.fuzz;

import java.util.List;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DetailTree;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;

/** Looks at a frame in every way that a front end can. */
final class Inspector {
    private final Columns columns = new Columns();
    private final List<FieldReader> readers =
            FieldNames.sorted().stream().map(FieldReader::of).toList();

    void inspect(DissectedFrame packet) {
        checkHarmless(columns.row(packet).info());
        DetailTree tree = DetailTree.of(packet);
        tree.roots().forEach(node -> check(tree, node));
    }

    void readEveryField(DissectedFrame packet) {
        readers.forEach(reader -> checkHarmless(reader.text(packet)));
    }

    private static void check(DetailTree tree, DetailNode node) {
        checkHarmless(node.text());
        if (node.hasBytes()
                && (node.bitOffset() < 0
                        || node.endByte() > tree.sources().get(node.source()).bytes().length)) {
            throw new AssertionError("a line of the tree lies outside the bytes: " + node.text());
        }
        node.children().forEach(child -> check(tree, child));
    }

    static void checkHarmless(String text) {
        FuzzTarget.check(
                text.indexOf(0x1b) < 0 && text.indexOf(0x9b) < 0 && text.indexOf(0) < 0,
                "text from a packet could steer a terminal");
    }
}
