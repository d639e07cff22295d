package org.rdmascope.output.stats;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.gen.Fields;

/** Counts the frames that carry each finding, or that could not be read whole. */
public final class ExpertSummary {
    public enum Level {
        ERROR,
        WARN,
        NOTE
    }

    /** {@code summary} is that of the first such frame. */
    public record Row(Level level, String id, String protocol, String summary, long frames) {}

    private final FieldReader finding = FieldReader.of(Fields.RDMA_FINDING);
    private final FieldReader severity = FieldReader.of(Fields.RDMA_FINDING_SEVERITY);
    private final FieldReader summary = FieldReader.of(Fields.RDMA_FINDING_SUMMARY);
    private final FieldReader malformed = FieldReader.of(Fields._WS_MALFORMED);
    private final FieldReader bug = FieldReader.of(Fields._WS_DISSECTOR_BUG);
    private final Columns columns = new Columns();
    private final Map<String, Row> rows = new LinkedHashMap<>();

    public void add(DissectedFrame packet) {
        Values ids = finding.read(packet);
        for (int i = 0; i < ids.count(); i++) {
            Level level = switch (text(severity.read(packet), i)) {
                case "error" -> Level.ERROR;
                case "warning" -> Level.WARN;
                default -> Level.NOTE;
            };
            count(level, text(ids, i), text(summary.read(packet), i), packet);
        }
        if (malformed.read(packet).count() > 0) {
            count(Level.ERROR, "malformed", malformed.text(packet), packet);
        }
        if (bug.read(packet).count() > 0) {
            count(Level.ERROR, "rdmascope-bug", bug.text(packet), packet);
        }
    }

    private static String text(Values values, int index) {
        return index < values.count()
                ? new TextBuffer()
                        .printable(values.array(index), values.offset(index), values.length(index))
                        .toString()
                : "";
    }

    private void count(Level level, String id, String words, DissectedFrame packet) {
        columns.select(packet);
        Row row = new Row(level, id, columns.protocol(), words, 1);
        rows.merge(
                level + id + row.protocol,
                row,
                (known, again) -> new Row(level, id, known.protocol, known.summary, known.frames + 1));
    }

    public List<Row> rows(Level level) {
        return rows.values().stream().filter(row -> row.level == level).toList();
    }
}
