package org.rdmascope.analysis.hosts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CounterNames;
import org.rdmascope.model.PortEvent;
import org.rdmascope.source.host.HostSnapshot;

/** The readings of one port's counters. */
final class PortCounters {
    /** Beyond this, readings from the middle are dropped. That costs nothing if the capture took them itself. */
    private static final int MAX_READINGS = 64;

    /** Several times what any driver has. */
    private static final int MAX_UNKNOWN = 512;

    /** {@code risen} is since the first reading. */
    private record Reading(long time, HostSnapshot.@Nullable Capture capture, Map<String, Long> risen) {
        boolean isDuring(long firstFrameTime, long lastFrameTime) {
            return capture != null ? capture.running() : firstFrameTime <= time && time <= lastFrameTime;
        }

        long since(Reading earlier, String counter) {
            return risen.getOrDefault(counter, 0L) - earlier.risen.getOrDefault(counter, 0L);
        }
    }

    private final List<Reading> readings = new ArrayList<>();
    private final Map<String, Long> values = new HashMap<>();

    /** Of the counters that were read twice. */
    private final Map<String, Long> risen =
            new TreeMap<>(Comparator.comparingInt(CounterNames::rank).thenComparing(Comparator.naturalOrder()));

    /** A counter that falls was reset or has wrapped. What it rose by in that step is unknown, and is not counted. */
    void read(HostSnapshot snapshot, Map<String, Long> counters) {
        counters.forEach((name, value) -> {
            Long before = values.get(name);
            if (before != null) {
                risen.merge(name, Math.max(0, value - before), Long::sum);
            }
            if (before != null
                    || CounterNames.event(name) != null
                    || (values.size() < MAX_UNKNOWN && !CounterNames.isRoutine(name))) {
                values.put(name, value);
            }
        });
        if (readings.size() == MAX_READINGS) {
            readings.remove(MAX_READINGS / 2);
        }
        Map<String, Long> soFar = new HashMap<>(risen);
        soFar.values().removeIf(rise -> rise == 0);
        readings.add(new Reading(snapshot.timeNs(), snapshot.capture(), soFar));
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
        Set<PortEvent> traffic = EnumSet.noneOf(PortEvent.class);
        risen.forEach((name, rise) -> {
            PortEvent event = CounterNames.event(name);
            // A driver may count the same packets under its own name and under the standard's.
            if (event != null && (event.kind() != PortEvent.Kind.TRAFFIC || traffic.add(event))) {
                counts.add(new HostAccount.Count(
                        event,
                        name,
                        rise,
                        during.isEmpty() ? 0 : during.get(during.size() - 1).since(during.get(0), name),
                        event.sign() == null ? 0 : shown.applyAsLong(event.sign())));
            }
        });
        return counts;
    }

    /** By how much the counters rose whose meaning is not known. */
    Map<String, Long> unknownRises() {
        Map<String, Long> unknown = new LinkedHashMap<>(risen);
        unknown.entrySet().removeIf(entry -> entry.getValue() == 0 || CounterNames.event(entry.getKey()) != null);
        return unknown;
    }
}
