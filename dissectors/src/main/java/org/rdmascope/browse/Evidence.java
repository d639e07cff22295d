package org.rdmascope.browse;

import java.util.Set;
import java.util.stream.Collectors;
import org.rdmascope.output.table.Cell;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.text.Hex;
import org.rdmascope.wire.gen.Fields;

/** Display filters for the frames behind a row of a table, and which rows and lines deserve attention. */
public final class Evidence {
    private Evidence() {}

    public static String ofConnection(long id) {
        return Fields.RDMA_CONNECTION.name() + " == " + id;
    }

    /** Everything of the row's connection from its first frame to its last. */
    public static String ofSpan(Row row) {
        String connection = ofConnection(row.connection());
        long last =
                Math.max(row.number("last_frame"), row.hasColumn("response_frame") ? row.number("response_frame") : 0);
        return connection + " && frame.number "
                + (last == 0 ? ">= " + row.frame() : "in {" + row.frame() + ".." + last + "}");
    }

    public static String ofKey(KeyLife life) {
        long first = life.stages().stream()
                .mapToLong(stage -> stage.first().frame())
                .min()
                .orElse(0);
        long last = life.stages().stream()
                .mapToLong(stage -> stage.last().frame())
                .max()
                .orElse(0);
        return ofConnection(life.connection()) + " && " + Fields.RDMA_KEY.name() + " == " + Hex.key(life.key())
                + " && frame.number in {" + first + ".." + last + "}";
    }

    /** Of a connection, an operation or a command. */
    public static boolean hasFailed(Row row) {
        if (row.hasColumn("succeeded")) {
            return row.cell("succeeded").equals(Cell.of(false));
        }
        return row.hasColumn("state")
                ? Set.of("rejected", "unanswered", "failed").contains(row.text("state"))
                : row.text("status").equals("failed");
    }

    /** Whether a layer of the tree is a header, and not bare payload or our own analysis. */
    public static boolean isHeader(DetailNode layer) {
        return layer.hasBytes() && !Fields.DATA.equals(layer.field());
    }

    /** Whether a line of the tree is a finding or a malformation. */
    public static boolean isRemark(DetailNode line) {
        return Fields.RDMA_FINDING.equals(line.field()) || Fields._WS_MALFORMED.equals(line.field());
    }

    /** A finding lists only a few of its frames; the others carry its id. */
    public static String ofFinding(FindingDetail finding) {
        String marked = Fields.RDMA_FINDING.name() + " == \"" + finding.rule().id() + '"'
                + (finding.connection() == 0 ? "" : " && " + ofConnection(finding.connection()));
        return finding.frames().isEmpty()
                ? marked
                : finding.frames().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ", "frame.number in {", "} || (" + marked + ")"));
    }

    /** A command with no completion, unless it is one that waits for an event. */
    public static boolean isOverdue(Row command) {
        return !command.has("status") && !(command.cell("awaits_event") instanceof Cell.Flag waits && waits.value());
    }
}
