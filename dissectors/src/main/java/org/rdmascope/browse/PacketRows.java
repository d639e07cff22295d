package org.rdmascope.browse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.Table;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DetailNode;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.fields.FieldReader;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.packet.fields.TimeFormat;
import org.rdmascope.packet.fields.ValueFormat;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;
import org.rdmascope.text.ShortPath;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/** Makes the lines of the packet list, on one thread. */
public final class PacketRows {
    public static final String FRAME = "frame";
    public static final String TIME = "time";
    public static final String SOURCE = "source";
    public static final String DESTINATION = "destination";
    public static final String PROTOCOL = "protocol";
    public static final String LENGTH = "length";
    public static final String INFO = "info";
    public static final String TAP = Fields.RDMA_TAP.name();

    /**
     * Fields and rules that this release does not know are left empty, since they may come from stored settings.
     *
     * @param reference the frame that relative times count from, or 0 for the first
     */
    public record Style(TimeFormat time, long reference, List<String> fields, List<ColourRule> rules, ListFacts facts) {
        public Style(TimeFormat time, long reference, List<String> fields, List<ColourRule> rules) {
            this(time, reference, fields, rules, ListFacts.NONE);
        }
    }

    private record Painter(Filter filter, ColourRule.Colour colour, boolean onlyIfCorrupted) {}

    private final StoreReader reader;
    private final Style style;
    private final GrammarFields own;
    private final Columns columns = new Columns();
    private final FieldReader connection = FieldReader.of(Fields.RDMA_CONNECTION);
    private final List<Optional<FieldReader>> fields = new ArrayList<>();
    private final List<Painter> painters = new ArrayList<>();

    public PacketRows(PacketStore store, Style style) {
        this.style = style;
        reader = store.reader();
        own = store.grammarFields();
        style.fields()
                .forEach(name -> fields.add(
                        Optional.ofNullable(FieldNames.find(name, own)).map(FieldReader::of)));
        style.rules().forEach(rule -> painter(rule).ifPresent(painters::add));
    }

    private Optional<Painter> painter(ColourRule rule) {
        try {
            return Optional.of(new Painter(
                    Filter.compile(rule.filter(), own),
                    rule.colour(),
                    rule.filter().equals(ColourRule.BAD_CRC.filter())));
        } catch (FilterException e) {
            return Optional.empty();
        }
    }

    public Style style() {
        return style;
    }

    /** {@code displayedBefore} is the frame on the line above, or the frame itself on the first line. */
    public PacketRow row(long frame, long displayedBefore) throws IOException {
        long before = reader.frame(displayedBefore).time;
        boolean referenced = style.reference() != 0 && style.time() == TimeFormat.RELATIVE;
        long zero = referenced ? reader.frame(style.reference()).time : 0;
        DissectedFrame packet = reader.read(frame);
        packet.setDisplayedTime(before);
        TextBuffer time = new TextBuffer();
        if (frame == style.reference()) {
            time.append("*REF*");
        } else if (referenced) {
            time.seconds(packet.frame().time - zero);
        } else {
            style.time().write(packet, time);
        }
        List<String> values = fields.stream()
                .map(field ->
                        field.map(known -> Words.printable(text(known, packet))).orElse(""))
                .toList();
        Values ids = connection.read(packet);
        int id = ids.count() == 0 ? 0 : (int) ids.number(0);
        return new PacketRow(
                frame, time.toString(), columns.row(packet), values, id, colour(packet, id), packet.frame().comments);
    }

    private String text(FieldReader field, DissectedFrame packet) {
        String text = field.text(packet);
        if (!field.field().equals(Fields.RDMA_TAP)) {
            return text;
        }
        // Only packets that may be RDMA are matched, so the others name no tap.
        String file = packet.frame().origin.file();
        return ShortPath.of(
                text.isEmpty() && style.facts().taps().contains(file) ? file : text,
                style.facts().taps());
    }

    /** The name of the field that holds a column's value. */
    static String fieldOf(String column) {
        return switch (column) {
            case FRAME -> Fields.FRAME_NUMBER.name();
            case TIME -> Fields.FRAME_TIME_RELATIVE.name();
            case SOURCE -> Fields._WS_COL_DEF_SRC.name();
            case DESTINATION -> Fields._WS_COL_DEF_DST.name();
            case PROTOCOL -> Fields._WS_COL_PROTOCOL.name();
            case LENGTH -> Fields.FRAME_LEN.name();
            case INFO -> Fields._WS_COL_INFO.name();
            default -> column;
        };
    }

    /** A display filter for the frames that have this frame's value in a column; empty if it has none. */
    public Optional<String> condition(long frame, String column) throws IOException {
        Field shown = FieldNames.find(fieldOf(column), own);
        if (shown == null) {
            return Optional.empty();
        }
        DissectedFrame packet = reader.read(frame);
        String value = firstValue(shown, packet);
        List<String> addresses = column.equals(SOURCE)
                ? List.of("ip.src", "ipv6.src", "eth.src")
                : column.equals(DESTINATION) ? List.of("ip.dst", "ipv6.dst", "eth.dst") : List.of();
        Field field = addresses.stream()
                .map(name -> Objects.requireNonNull(FieldNames.find(name)))
                .filter(address -> firstValue(address, packet).equals(value))
                .findFirst()
                .orElse(shown);
        return FieldReader.of(field).read(packet).count() == 0
                ? Optional.empty()
                : Optional.ofNullable(
                        new DetailNode(field, "", Words.printable(value), Dissection.NO_SOURCE, 0, 0, List.of())
                                .filter());
    }

    private static String firstValue(Field field, DissectedFrame packet) {
        Values values = FieldReader.of(field).read(packet);
        TextBuffer text = new TextBuffer();
        if (values.count() > 0) {
            ValueFormat.plain(field, values, 0, text);
        }
        return text.toString();
    }

    private ColourRule.@Nullable Colour colour(DissectedFrame packet, int id) {
        for (Painter painter : painters) {
            if ((!painter.onlyIfCorrupted() || style.facts().isCorrupted(id))
                    && painter.filter().test(packet)) {
                return painter.colour();
            }
        }
        return null;
    }

    /** The list as a table that can be exported. */
    public Table<PacketRow> table() {
        List<Column<PacketRow>> all = new ArrayList<>(List.of(
                new Column<>("frame", "No.", ColumnType.TEXT, row -> Cell.frame(row.frame())),
                new Column<>("time", "Time", ColumnType.TEXT, row -> Cell.of(row.time())),
                new Column<>(
                        "source",
                        "Source",
                        ColumnType.TEXT,
                        row -> Cell.of(row.columns().source())),
                new Column<>(
                        "destination",
                        "Destination",
                        ColumnType.TEXT,
                        row -> Cell.of(row.columns().destination())),
                new Column<>(
                        "protocol",
                        "Protocol",
                        ColumnType.TEXT,
                        row -> Cell.of(row.columns().protocol())),
                new Column<>(
                        "length",
                        "Length",
                        ColumnType.TEXT,
                        row -> Cell.of(row.columns().length()))));
        for (int i = 0; i < fields.size(); i++) {
            int place = i;
            String name = style.fields().get(i);
            // A dot would nest the key in JSON.
            all.add(new Column<>(
                    name.replace('.', '_'),
                    name,
                    ColumnType.TEXT,
                    row -> Cell.of(row.fields().get(place))));
        }
        all.add(new Column<>(
                "info", "Info", ColumnType.TEXT, row -> Cell.of(row.columns().info())));
        return new Table<>("packets", PacketRow.class, PacketRow::frame, all);
    }
}
