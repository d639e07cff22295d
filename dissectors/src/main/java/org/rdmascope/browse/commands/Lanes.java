package org.rdmascope.browse.commands;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.rdmascope.model.TimeSpan;

/** Gives each command the first lane of its connection that is free, once for all zooms, so that no bar moves between them. */
final class Lanes {
    /** Commands beyond this depth share the last lane. */
    private static final int MOST_LANES = 1024;

    private static final int MOST_CONNECTIONS = 4096;

    /** When each lane becomes free, with the connection that was used longest ago first. */
    private final Map<Integer, long[]> ends = new LinkedHashMap<>(16, 0.75f, true);

    int take(int connection, TimeSpan span) {
        long[] own = ends.getOrDefault(connection, new long[0]);
        int lane = 0;
        while (lane < own.length && lane < MOST_LANES - 1 && own[lane] > span.from()) {
            lane++;
        }
        if (lane == own.length) {
            own = Arrays.copyOf(own, lane + 1);
            ends.put(connection, own);
            if (ends.size() > MOST_CONNECTIONS) {
                ends.remove(ends.keySet().iterator().next());
            }
        }
        own[lane] = span.to();
        return lane;
    }
}
