package org.rdmascope.output.stats;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** The bytes that each host sent, or that each received. Hosts that find no room share one sum. */
public final class Talkers {
    /** {@code host} is null for those that found no room. */
    public record Talker(@Nullable Address host, long bytes) {}

    private static final class Sum {
        long bytes;
    }

    private final Map<@Nullable Address, Sum> sums = new LinkedHashMap<>();

    void add(@Nullable Address host, long bytes) {
        Sum sum = sums.get(host);
        if (sum == null) {
            sum = sums.computeIfAbsent(sums.size() < FlowSums.MAX_SUMS ? host : null, unused -> new Sum());
        }
        sum.bytes += bytes;
    }

    public int count() {
        return sums.size();
    }

    /** The one with the most bytes first. */
    public List<Talker> busiest(int most) {
        return sums.entrySet().stream()
                .map(entry -> new Talker(entry.getKey(), entry.getValue().bytes))
                .sorted(Comparator.comparingLong(Talker::bytes).reversed())
                .limit(most)
                .toList();
    }
}
