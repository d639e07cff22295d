package org.rdmascope.packet.fields;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** Finds fields by name. */
public final class FieldNames {
    private static final Map<String, Field> BY_NAME = new HashMap<>(2 * Fields.ALL.size());
    private static final int[] PROTOCOL_OF_HEADER = new int[Headers.ALL.size()];
    private static final int[] PROTOCOL_OF_FIELD = new int[Fields.ALL.size()];

    static {
        for (Field field : Fields.ALL) {
            BY_NAME.put(field.name(), field);
        }
        BY_NAME.put("frame.time_utc", Fields.FRAME_TIME);
        // The spellings of tshark before 4.2.
        BY_NAME.put("_ws.col.Source", Fields._WS_COL_DEF_SRC);
        BY_NAME.put("_ws.col.Destination", Fields._WS_COL_DEF_DST);
        BY_NAME.put("_ws.col.Protocol", Fields._WS_COL_PROTOCOL);
        BY_NAME.put("_ws.col.Info", Fields._WS_COL_INFO);
        BY_NAME.put("_ws.col.No.", Fields.FRAME_NUMBER);
        BY_NAME.put("_ws.col.Time", Fields.FRAME_TIME_RELATIVE);
        BY_NAME.put("_ws.col.Length", Fields.FRAME_LEN);
        for (Field field : Fields.ALL) {
            PROTOCOL_OF_FIELD[field.id()] = idOf(field.protocol());
        }
        for (Header<?> header : Headers.ALL) {
            PROTOCOL_OF_HEADER[header.id()] = idOf(header.protocol());
        }
    }

    private FieldNames() {}

    private static int idOf(String name) {
        Field field = BY_NAME.get(name);
        return field == null ? Layers.NONE : field.id();
    }

    public static @Nullable Field find(String name) {
        return BY_NAME.get(name);
    }

    public static @Nullable Field find(String name, GrammarFields own) {
        Field field = find(name);
        return field != null ? field : own.find(name);
    }

    /** For a name that the code itself supplies. */
    public static Field get(String name) {
        return Objects.requireNonNull(find(name), name);
    }

    /** Every built-in field and protocol, by name. */
    public static List<Field> sorted() {
        return sorted(GrammarFields.NONE);
    }

    public static List<Field> sorted(GrammarFields own) {
        return Stream.concat(Fields.ALL.stream(), own.all().stream())
                .sorted(Comparator.comparing(Field::name))
                .toList();
    }

    /** The name that was probably meant: one that lacks only its beginning, or is a few keystrokes away. */
    public static @Nullable String nearest(String typed, GrammarFields own) {
        return nearest(typed, sorted(own).stream().map(Field::name).toList());
    }

    /** The same, among other names. */
    public static @Nullable String nearest(String typed, Iterable<String> names) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int reach = Math.min(4, 1 + wanted.length() / 4);
        LevenshteinDistance distance = new LevenshteinDistance(reach);
        String best = null;
        int bestCost = Integer.MAX_VALUE;
        for (String name : names) {
            int edits = distance.apply(wanted, name);
            int cost = name.endsWith("." + wanted) ? 1 : 2 * edits;
            if (cost >= 0 && cost < bestCost) {
                best = name;
                bestCost = cost;
            }
        }
        return best;
    }

    /** The words for a name that is not known. */
    public static String unknown(String typed, GrammarFields own) {
        String nearest = nearest(typed, own);
        return "\"" + typed + "\" is not a field or protocol"
                + (nearest == null ? "" : "; did you mean " + nearest + "?");
    }

    /** The id of the protocol that items of this {@code Dissection.type} belong to, or {@link Layers#NONE}. */
    static int protocolOfType(int type, GrammarFields own) {
        return type >= 0
                ? PROTOCOL_OF_HEADER[type]
                : GrammarFields.isOwn(~type) ? own.protocolOf(~type).id() : PROTOCOL_OF_FIELD[~type];
    }
}
