package org.rdmascope.model;

import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whose time a storage command took, at the capture point.
 *
 * @param waits one after the other, from the command to its end
 * @param targetRoundTrip from the capture point to the target and back
 * @param initiatorRoundTrip the same for the initiator. The command's sender waits for its own on top of these waits
 */
public record LatencySplit(
        List<Wait> waits,
        @Nullable Long targetRoundTrip,
        @Nullable Long initiatorRoundTrip) implements Serializable {

    public enum Party {
        NETWORK,
        TARGET,
        INITIATOR
    }

    public enum Reason {
        ROUND_TRIP("a round trip"),
        TRANSFER("the transfer"),
        QUEUE("behind the transfers of earlier commands"),
        RECOVERY("packets being sent again"),
        UNANSWERED("packets that were never answered"),
        NOT_READY("no receive buffer was ready"),
        BEFORE_DATA("before any data moved"),
        BETWEEN_TRANSFERS("between two transfers"),
        AFTER_DATA("after the data had moved"),
        BEFORE_ANSWER("before it answered"),
        BEFORE_READ_RESPONSE("before it answered a READ");

        private final String words;

        Reason(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** The times are in nanoseconds, on the frames' clock. */
    public record Wait(Party party, Reason reason, long from, long to) implements Serializable {
        public long nanos() {
            return to - from;
        }
    }

    public long nanos(Party party) {
        long sum = 0;
        for (int i = 0; i < waits.size(); i++) {
            sum += waits.get(i).party() == party ? waits.get(i).nanos() : 0;
        }
        return sum;
    }

    /** The longest wait of the party that took most time; null if no time passed. */
    public @Nullable Wait mainWait() {
        Party most = Collections.max(List.of(Party.values()), Comparator.comparingLong(this::nanos));
        return waits.stream()
                .filter(wait -> wait.party() == most)
                .max(Comparator.comparingLong(Wait::nanos))
                .orElse(null);
    }
}
