package org.rdmascope.model.path;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/**
 * One packet's way through the taps. One is published for each RDMA packet, if anyone subscribes.
 *
 * @param opcode the BTH's, or -1 for a TCP segment
 * @param sequence the PSN or TCP sequence number
 * @param bytes of payload
 * @param stops every tap of its path, in its direction
 */
public record Trail(Address from, Address to, int opcode, long sequence, int bytes, List<Stop> stops) {
    /**
     * The packet at one tap.
     *
     * @param frame in the capture as a whole; 0 if this tap lacks the packet
     * @param time on the clock that the files were aligned to
     * @param damaged whether its bytes differ from those at the stop before
     */
    public record Stop(String tap, long frame, long time, boolean damaged) {
        public boolean isSeen() {
            return frame != 0;
        }
    }

    /** Whether it reached the last tap as it left the first that saw it. */
    public boolean arrived() {
        return stops.get(stops.size() - 1).isSeen() && stops.stream().noneMatch(Stop::damaged);
    }

    /** Its frame at the first tap that saw it. */
    public Stop firstSeen() {
        return stops.stream().filter(Stop::isSeen).findFirst().orElseThrow();
    }

    /** What befell it, if one of its frames is among these. */
    public @Nullable Mishap among(Map<Long, Mishap> mishaps) {
        return stops.stream()
                .map(stop -> mishaps.get(stop.frame()))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
