package org.rdmascope.analysis.sessions;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.SessionEvent;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;

/** A session's events and the time that its I/O was out, in memory that does not grow. */
final class History {
    private static final int KEPT_AT_EACH_END = 100;
    private static final int OUTAGES_KEPT = 32;

    private final List<SessionEvent> events = new ArrayList<>();
    private long leftOut;

    /** From and to; none overlap. */
    private final NavigableMap<Long, Long> outages = new TreeMap<>();

    private long earlierOutages;

    void add(SessionEvent.Kind kind, Moment at, @Nullable Connection connection, Sentence sentence) {
        add(new SessionEvent(kind, at, connection == null ? null : connection.id, 1, null, sentence));
    }

    /** Some events are known only after later ones. */
    void add(SessionEvent event) {
        int place = events.size();
        while (place > 0 && events.get(place - 1).at().frame() > event.at().frame()) {
            place--;
        }
        SessionEvent before = place == 0 ? null : events.get(place - 1);
        if (before != null
                && before.kind() == event.kind()
                && (event.kind() == SessionEvent.Kind.STALL
                        ? event.at().time() - before.at().time() < Command.STALL_NANOS
                        : before.sentence().words().equals(event.sentence().words()))) {
            events.set(place - 1, before.again());
            return;
        }
        events.add(place, event);
        if (events.size() > 2 * KEPT_AT_EACH_END) {
            events.remove(KEPT_AT_EACH_END);
            leftOut++;
        }
    }

    void outage(long from, long to) {
        long start = from;
        long end = Math.max(from, to);
        for (Map.Entry<Long, Long> other = outages.floorEntry(end);
                other != null && other.getValue() >= start;
                other = outages.floorEntry(end)) {
            start = Math.min(start, other.getKey());
            end = Math.max(end, other.getValue());
            outages.remove(other.getKey());
        }
        outages.put(start, end);
        if (outages.size() > OUTAGES_KEPT) {
            Map.Entry<Long, Long> oldest = outages.pollFirstEntry();
            earlierOutages += oldest.getValue() - oldest.getKey();
        }
    }

    History copy() {
        History copy = new History();
        copy.events.addAll(events);
        copy.leftOut = leftOut;
        copy.outages.putAll(outages);
        copy.earlierOutages = earlierOutages;
        return copy;
    }

    long outageNanos() {
        long sum = earlierOutages;
        for (Map.Entry<Long, Long> outage : outages.entrySet()) {
            sum += outage.getValue() - outage.getKey();
        }
        return sum;
    }

    List<SessionEvent> events() {
        return List.copyOf(events);
    }

    long leftOut() {
        return leftOut;
    }
}
