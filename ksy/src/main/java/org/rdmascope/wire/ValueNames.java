package org.rdmascope.wire;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words for the values of an enumerated field. */
public final class ValueNames {
    public static final ValueNames NONE = new ValueNames(new long[0], new String[0]);

    private final long[] values;
    private final String[] labels;

    public ValueNames(long[] values, String[] labels) {
        this.values = values;
        this.labels = labels;
    }

    public @Nullable String find(long value) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == value) {
                return labels[i];
            }
        }
        return null;
    }

    /** The value's name, or its number in hexadecimal if it has none. */
    public String of(long value) {
        String label = find(value);
        return label != null ? label : "0x" + Long.toHexString(value);
    }

    /** The same values, with these words before each name. */
    public ValueNames prefixed(String words) {
        String[] longer = new String[labels.length];
        for (int i = 0; i < labels.length; i++) {
            longer[i] = words + labels[i];
        }
        return new ValueNames(values, longer);
    }

    public Map<Long, String> all() {
        Map<Long, String> all = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            all.put(values[i], labels[i]);
        }
        return all;
    }
}
