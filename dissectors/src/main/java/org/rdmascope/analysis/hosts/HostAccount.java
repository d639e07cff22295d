package org.rdmascope.analysis.hosts;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.PortEvent;
import org.rdmascope.source.host.HostSnapshot;

/**
 * What one host's snapshots came to, at the end of a run.
 *
 * @param isCapturer whether they were taken by the capture itself
 * @param filter that capture's filter, or empty
 * @param isOnWire whether the capture holds RDMA packets of it
 * @param distance from the capture to the nearest snapshot: negative if before it, and 0 if during it
 * @param lacks each names what is missing, and after a colon why
 */
public record HostAccount(
        String name,
        boolean isCapturer,
        String filter,
        boolean isOnWire,
        long distance,
        List<String> lacks,
        List<Port> ports) {
    /**
     * One port.
     *
     * @param sight null unless a live capture on this host had to do with the port
     * @param nanos from the first reading of its counters to the last
     * @param counts empty unless its counters were read twice
     * @param unknown the rise of each counter that rose and whose meaning is not known
     */
    public record Port(
            String name,
            HostSnapshot.@Nullable Sight sight,
            String state,
            boolean isOnWire,
            long nanos,
            List<Count> counts,
            Map<String, Long> unknown) {
        /** Null if the driver does not count them. */
        public @Nullable Long packets() {
            List<Count> traffic = counts.stream()
                    .filter(count -> count.event().kind() == PortEvent.Kind.TRAFFIC)
                    .toList();
            return traffic.isEmpty()
                    ? null
                    : traffic.stream().mapToLong(Count::counted).sum();
        }
    }

    /**
     * One counter, beside the wire.
     *
     * @param counted from the first snapshot to the last
     * @param whileCapturing the part of that which surely fell into the capture
     * @param shown how often the whole capture shows the event's sign
     */
    public record Count(PortEvent event, String counter, long counted, long whileCapturing, long shown) {
        /** How many the capture should have shown, at the least, and does not. */
        public long missed() {
            if (!event.alwaysLeavesItsSign()) {
                return 0;
            }
            return event.isOneForOne() ? Math.max(0, whileCapturing - shown) : shown == 0 ? whileCapturing : 0;
        }
    }
}
