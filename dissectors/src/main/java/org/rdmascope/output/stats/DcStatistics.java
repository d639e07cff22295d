package org.rdmascope.output.stats;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/** Who connects to whom over DC, how often, and with how many retries. */
public final class DcStatistics {
    /** Further pairs count in the totals only. */
    private static final int MAX_PAIRS = 100_000;

    /** An initiator or a target: a host and its number there. */
    public record Party(Address host, @Nullable Integer number) {
        @Override
        public String toString() {
            return host + (number == null ? "" : " " + Hex.qp(number));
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

    public void add(ConnectionResult connection, ConnectionResult.Dc episode) {
        episodes++;
        refusals += episode.refusals();
        if (connection.requests().any()) {
            connects++;
            retries += connection.requests().count() - 1;
            firstConnect = Math.min(firstConnect, connection.first().time());
            lastConnect = Math.max(lastConnect, connection.first().time());
        }
        Party initiator =
                new Party(connection.active().address(), connection.active().qp());
        Party target =
                new Party(connection.passive().address(), connection.passive().qp());
        pair(initiator, target);
    }

    private void pair(Party initiator, Party target) {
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
                Words.count(episodes, "DC connection") + " between " + (pairs == MAX_PAIRS ? "at least " : "")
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
