package org.rdmascope.output.stats;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.rdmascope.model.Address;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.DcEpisode;
import org.rdmascope.transport.event.Endpoint;

/** Who connects to whom over DC, how often, and with how many retries. */
public final class DcStatistics {
    /** Further pairs count in the totals only. */
    private static final int MAX_PAIRS = 100_000;

    /** An initiator or a target: a host and its number there. */
    public record Party(Address host, int number) {
        @Override
        public String toString() {
            return host + (number == Endpoint.UNKNOWN ? "" : " " + Hex.qp(number));
        }
    }

    private final Map<Party, Set<Party>> targetsOf = new LinkedHashMap<>();
    private final Map<Party, Set<Party>> initiatorsOf = new LinkedHashMap<>();
    private long pairs;
    private long episodes;
    private long connects;
    private long retries;
    private long refusals;
    private long firstConnect = Long.MAX_VALUE;
    private long lastConnect = Long.MIN_VALUE;

    public void add(Connection connection, DcEpisode episode) {
        episodes++;
        refusals += episode.refusals.count();
        if (connection.requests.any()) {
            connects++;
            retries += connection.requests.count() - 1;
            firstConnect = Math.min(firstConnect, connection.start.time());
            lastConnect = Math.max(lastConnect, connection.start.time());
        }
        Party initiator = new Party(connection.active.address, connection.active.qp);
        Party target = new Party(connection.passive.address, connection.passive.qp);
        if (pairs < MAX_PAIRS
                && targetsOf
                        .computeIfAbsent(initiator, unused -> new HashSet<>())
                        .add(target)) {
            initiatorsOf.computeIfAbsent(target, unused -> new HashSet<>()).add(initiator);
            pairs++;
        }
    }

    /** Empty if there was no DC traffic. */
    public List<String> inWords() {
        if (episodes == 0) {
            return List.of();
        }
        String rate = connects < 2 || lastConnect == firstConnect
                ? ""
                : " (" + Words.rounded(1e9 * (double) (connects - 1) / (double) (lastConnect - firstConnect))
                        + " a second)";
        return List.of(
                Words.count(episodes, "episode") + " between " + (pairs == MAX_PAIRS ? "at least " : "")
                        + Words.count(pairs, "pair") + "; " + Words.count(connects, "connect") + rate + ", " + retries
                        + " repeated, " + Words.count(refusals, "CNAK"),
                "targets per initiator: " + busiest(targetsOf),
                "initiators per target: " + busiest(initiatorsOf));
    }

    private static String busiest(Map<Party, Set<Party>> peers) {
        int shown = 5;
        String list = peers.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .limit(shown)
                .map(entry -> entry.getValue().size() + " for " + entry.getKey())
                .collect(Collectors.joining(", "));
        return peers.size() > shown ? list + ", and " + (peers.size() - shown) + " more" : list;
    }
}
