package org.rdmascope.output.share;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.wire.ValueNames;

/** What the list says about a field. {@code fields.txt} explains how each is written. */
sealed interface Decision {
    Decision ZERO = new Bits(0);
    Decision KEEP = new Bits(-1);

    /** These bits of the number stay, whatever they are. */
    record Bits(long mask) implements Decision {}

    record Range(long first, long last) {}

    /** The number stays if it is one of these. */
    record Only(boolean named, List<Range> ranges) implements Decision {
        boolean allows(long value, ValueNames names) {
            for (Range range : ranges) {
                if (value >= range.first() && value <= range.last()) {
                    return true;
                }
            }
            return named && names.find(value) != null;
        }
    }

    /** The text stays if it matches. */
    record Like(Pattern pattern) implements Decision {
        boolean allows(String text, boolean isCut) {
            Matcher matcher = pattern.matcher(text);
            return matcher.matches() || (isCut && matcher.hitEnd());
        }
    }

    record Replaced(Treatment treatment) implements Decision {}

    static Decision parse(String word) {
        String[] parts = word.split("=", 2);
        return switch (parts[0]) {
            case "zero" -> ZERO;
            case "keep" -> KEEP;
            case "bits" -> new Bits(number(parts[1]));
            case "only" -> only(parts[1]);
            case "like" -> new Like(Pattern.compile(parts[1]));
            default -> new Replaced(Treatment.valueOf(word.toUpperCase(Locale.ROOT)));
        };
    }

    private static Only only(String values) {
        boolean named = false;
        List<Range> ranges = new ArrayList<>();
        for (String value : values.split(",", -1)) {
            if (value.equals("named")) {
                named = true;
            } else {
                String[] ends = value.split("\\.\\.", 2);
                ranges.add(new Range(number(ends[0]), number(ends[ends.length - 1])));
            }
        }
        return new Only(named, List.copyOf(ranges));
    }

    private static long number(String text) {
        return text.startsWith("0x") ? Long.parseUnsignedLong(text.substring(2), 16) : Long.parseLong(text);
    }
}
