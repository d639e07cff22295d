package org.rdmascope.analysis.hosts;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.PortEvent;
import org.rdmascope.source.host.HostSnapshot;

/** The readings of one port's counters. */
final class PortCounters {
    /** Beyond this, readings from the middle are dropped. That costs nothing if the capture took them itself. */
    private static final int MAX_READINGS = 64;

    /** {@code risen} is since the first reading. */
    private record Reading(long time, HostSnapshot.@Nullable Capture capture, Map<PortEvent, Long> risen) {
        boolean isDuring(long firstFrameTime, long lastFrameTime) {
            return capture != null ? capture.running() : firstFrameTime <= time && time <= lastFrameTime;
        }

        long since(Reading earlier, PortEvent event) {
            return risen.getOrDefault(event, 0L) - earlier.risen.getOrDefault(event, 0L);
        }
    }

    private final List<Reading> readings = new ArrayList<>();
    private final Map<PortEvent, String> names = new EnumMap<>(PortEvent.class);
    private final Map<PortEvent, Long> values = new EnumMap<>(PortEvent.class);
    private final Map<PortEvent, Long> risen = new EnumMap<>(PortEvent.class);

    /** A counter that falls was reset or has wrapped. What it rose by in that step is unknown, and is not counted. */
    void read(HostSnapshot snapshot, Map<String, Long> counters) {
        for (PortEvent event : PortEvent.values()) {
            String name = event.counterIn(counters);
            if (name != null) {
                long value = Objects.requireNonNull(counters.get(name));
                Long before = values.put(event, value);
                if (before != null) {
                    names.put(event, name);
                    risen.merge(event, Math.max(0, value - before), Long::sum);
                }
            }
        }
        if (readings.size() == MAX_READINGS) {
            readings.remove(MAX_READINGS / 2);
        }
        readings.add(new Reading(snapshot.timeNs(), snapshot.capture(), new EnumMap<>(risen)));
    }

    long nanos() {
        return readings.isEmpty()
                ? 0
                : readings.get(readings.size() - 1).time() - readings.get(0).time();
    }

    List<HostAccount.Count> counts(ToLongFunction<PortEvent.Sign> shown, long firstFrameTime, long lastFrameTime) {
        List<Reading> during = readings.stream()
                .filter(reading -> reading.isDuring(firstFrameTime, lastFrameTime))
                .toList();
        List<HostAccount.Count> counts = new ArrayList<>();
        names.forEach((event, name) -> counts.add(new HostAccount.Count(
                event,
                name,
                risen.getOrDefault(event, 0L),
                during.isEmpty() ? 0 : during.get(during.size() - 1).since(during.get(0), event),
                event.sign() == null ? 0 : shown.applyAsLong(event.sign()))));
        return counts;
    }
}
