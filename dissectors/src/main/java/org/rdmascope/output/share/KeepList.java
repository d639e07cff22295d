package org.rdmascope.output.share;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Unnamed;

/** Says what becomes of each field. The list itself, with its reasons, is {@code fields.txt} beside this class. */
final class KeepList {
    /** A number of up to this size is a code, a flag, a length or a counter. A longer one may be anything. */
    private static final int SMALL_NUMBER_BITS = 32;

    private static final String ISCSI_KEYS = "ISCSI_KEYS";

    private final Map<String, Treatment> listed = new HashMap<>();
    private final Set<String> iscsiKeys = new HashSet<>();

    KeepList() throws IOException {
        try (InputStream in = Objects.requireNonNull(KeepList.class.getResourceAsStream("fields.txt"))) {
            String section = "";
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("#.*", "");
            for (String word : text.strip().split("\\s+", -1)) {
                if (word.startsWith("[")) {
                    section = word.substring(1, word.length() - 1);
                } else if (section.equals(ISCSI_KEYS)) {
                    iscsiKeys.add(word);
                } else {
                    listed.put(word, Treatment.valueOf(section));
                }
            }
        }
    }

    Set<String> names() {
        return listed.keySet();
    }

    /** @param bits how many the field takes in the place at hand */
    Treatment of(Field field, int bits) {
        Treatment chosen = listed.get(field.name());
        if (chosen != null) {
            return chosen;
        }
        if (bits == Long.SIZE && field.name().contains("guid")) {
            return Treatment.GUID;
        }
        return switch (field.kind()) {
            case MAC -> Treatment.MAC;
            case IPV4 -> Treatment.IPV4;
            case IPV6 -> Treatment.IPV6;
            case TEXT -> Treatment.NAME;
            case UNSIGNED, FLAG -> bits <= SMALL_NUMBER_BITS ? Treatment.KEEP : Treatment.ZERO;
            default -> Treatment.ZERO;
        };
    }

    Treatment of(Unnamed member) {
        boolean understood = !member.isReserved() && member.bitWidth() <= SMALL_NUMBER_BITS;
        return listed.getOrDefault(member.id(), understood ? Treatment.KEEP : Treatment.ZERO);
    }

    /** Whether the value of this iSCSI key is a setting, which tells nothing about anybody. */
    boolean isIscsiSetting(String key) {
        return iscsiKeys.contains(key);
    }
}
