package org.rdmascope.transport;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Setup;
import org.rdmascope.transport.event.Connection;

/** Picks the open connections that have been silent for longest. Many end with no sign on the wire, and would be kept for ever. */
final class Stillness {
    /** Longer than any transport waits between two tries. */
    private static final long DEAD_NANOS = TimeUnit.MINUTES.toNanos(10);

    private static final long ABANDONED_NANOS = TimeUnit.HOURS.toNanos(1);

    /** A connection with no set-up may be only idle, so this many of those that seem abandoned are kept. */
    private static final int ABANDONED_KEPT = 1024;

    private static final Comparator<TrackedConnection> BY_LAST_FRAME =
            (one, other) -> Long.compare(one.connection.lastFrame, other.connection.lastFrame);

    private final OpenConnections open;

    private record Ranked(TrackedConnection tracked, long lastFrame) {}

    /** The stillest at the last ranking. One that has been heard since is passed over. */
    private final Deque<Ranked> ranked = new ArrayDeque<>();

    private long nextSearch = Long.MIN_VALUE;

    Stillness(OpenConnections open) {
        this.open = open;
    }

    /** There must be an open one. */
    TrackedConnection stillest() {
        while (true) {
            if (ranked.isEmpty()) {
                open.list().stream()
                        .sorted(BY_LAST_FRAME)
                        .limit(1 + open.size() / 8)
                        .forEach(tracked -> ranked.add(new Ranked(tracked, tracked.connection.lastFrame)));
            }
            Ranked next = ranked.remove();
            if (!next.tracked.isClosed() && next.tracked.connection.lastFrame == next.lastFrame) {
                return next.tracked;
            }
        }
    }

    /** Those that failed long ago, and the surplus of those whose end would not show since their set-up did not. */
    List<TrackedConnection> over(long now) {
        if (now < nextSearch) {
            return List.of();
        }
        long round = now - Math.floorMod(now, DEAD_NANOS);
        nextSearch = round + DEAD_NANOS;
        List<TrackedConnection> over = new ArrayList<>();
        List<TrackedConnection> abandoned = new ArrayList<>();
        for (TrackedConnection tracked : open.list()) {
            Connection connection = tracked.connection;
            long silence = round - connection.lastTime;
            if (connection.state == ConnectionState.FAILED && silence > DEAD_NANOS) {
                over.add(tracked);
            } else if (connection.setup != Setup.CM && connection.setup != Setup.MPA && silence > ABANDONED_NANOS) {
                abandoned.add(tracked);
            }
        }
        abandoned.sort(BY_LAST_FRAME);
        over.addAll(abandoned.subList(0, Math.max(0, abandoned.size() - ABANDONED_KEPT)));
        return over;
    }
}
