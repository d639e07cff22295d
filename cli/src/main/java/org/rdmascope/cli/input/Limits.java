package org.rdmascope.cli.input;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.source.live.Plan;

/** The {@code NAME:VALUE} conditions of tshark's {@code -a} or {@code -b}. One that is not given has no limit. */
final class Limits {
    private static final long SECOND = 1_000_000_000L;
    private static final long KILOBYTE = 1000;

    private final Map<String, Long> values = new HashMap<>();

    Limits(String flag, List<String> conditions, List<String> names) {
        for (String condition : conditions) {
            String[] parts = condition.split(":", 2);
            if (parts.length < 2 || !names.contains(parts[0])) {
                throw new UsageException(
                        flag + " " + condition + " is not NAME:VALUE with one of " + String.join(", ", names));
            }
            // As in tshark, a ring of 0 files keeps them all.
            boolean keepsAll = flag.equals("-b") && condition.equals("files:0");
            values.put(parts[0], keepsAll ? Plan.NO_LIMIT : amount(flag + " " + condition, parts[0], parts[1]));
        }
    }

    private static long amount(String given, String name, String text) {
        boolean isTime = name.equals("duration") || name.equals("interval");
        long unit = isTime ? SECOND : name.equals("filesize") ? KILOBYTE : 1;
        if (text.matches(isTime ? "\\d{1,9}|\\d{0,9}\\.\\d{1,9}" : "\\d{1,15}")) {
            long amount =
                    new BigDecimal(text).multiply(BigDecimal.valueOf(unit)).longValue();
            if (amount > 0) {
                return amount;
            }
        }
        throw new UsageException(given + " needs " + (isTime ? "seconds" : "a whole number") + " above 0");
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    /** In nanoseconds, bytes, packets or files. */
    long of(String name) {
        return values.getOrDefault(name, Plan.NO_LIMIT);
    }
}
