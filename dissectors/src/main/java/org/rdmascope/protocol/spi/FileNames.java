package org.rdmascope.protocol.spi;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Payload;

/** The names of the files that were opened or looked up last, by a digest of their handles. */
public final class FileNames {
    private static final int REMEMBERED = 1024;
    private static final int LONGEST_NAME = 255;

    private final Map<Long, String> names = new LinkedHashMap<>(4, 0.75f, true);

    public void put(long handle, String name) {
        names.put(handle, name);
        if (names.size() > REMEMBERED) {
            names.remove(names.keySet().iterator().next());
        }
    }

    public @Nullable String get(long handle) {
        return names.get(handle);
    }

    /** Null if there is none, or the capture cut it. */
    public static @Nullable String text(Payload name, Charset encoding) {
        if (name.length() == 0 || !name.isWhole()) {
            return null;
        }
        String text = new String(name.bytes(), name.offset(), Math.min(name.length(), 4 * LONGEST_NAME), encoding);
        return text.length() > LONGEST_NAME ? text.substring(0, LONGEST_NAME) + "..." : text;
    }
}
