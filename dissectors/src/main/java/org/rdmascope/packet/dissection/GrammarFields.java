package org.rdmascope.packet.dissection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;

/**
 * The fields that the user's grammars add to one run. Their ids go on where those of {@code Fields.ALL} end, and each
 * protocol comes before its fields.
 */
public final class GrammarFields {
    public static final GrammarFields NONE = new GrammarFields(List.of());
    public static final int FIRST_ID = Fields.ALL.size();

    private final List<Field> fields;
    private final Map<String, Field> byName = new HashMap<>();

    public GrammarFields(List<Field> fields) {
        this.fields = List.copyOf(fields);
        for (Field field : fields) {
            byName.put(field.name(), field);
        }
    }

    public static boolean isOwn(int id) {
        return id >= FIRST_ID;
    }

    /** One of these, or a built-in field. */
    public Field withId(int id) {
        return isOwn(id) ? fields.get(id - FIRST_ID) : Fields.ALL.get(id);
    }

    public @Nullable Field find(String name) {
        return byName.get(name);
    }

    public Field protocolOf(int id) {
        return Objects.requireNonNull(byName.get(withId(id).protocol()));
    }

    public List<Field> all() {
        return fields;
    }
}
