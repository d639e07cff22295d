package org.rdmascope.model;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.rule.Rule;

/**
 * Something worth the user's attention, with the frames that show it. Repeats fold into one.
 *
 * @param connection the id of its connection, of the first if several share it, or 0 for the capture as a whole
 * @param frames the first few, and the last
 * @param summary may quote text from packets
 * @param applicationError what the program will have seen, where the wire decides that
 */
public record Finding(
        Rule rule,
        Severity severity,
        int connection,
        long count,
        List<Long> frames,
        String summary,
        Cost cost,
        @Nullable String applicationError) {
    /** The worst first, then by their first frame. */
    public static final Comparator<Finding> WORST_FIRST = (one, other) -> one.severity != other.severity
            ? other.severity.compareTo(one.severity)
            : Long.compare(one.firstFrame(), other.firstFrame());

    private long firstFrame() {
        return frames.isEmpty() ? 0 : frames.get(0);
    }
}
