package org.rdmascope.output.stats;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.HostRoute;

/** What the busiest senders sent to the busiest receivers. Both lists are in the order of their addresses. */
public record HostMatrix(
        List<Address> senders, List<Address> receivers, Map<HostRoute, FlowResult> cells, boolean isWhole) {
    /** {@code pairs} are flows summed by {@link FlowSums.By#PAIR}. */
    public static HostMatrix of(List<FlowResult> pairs, int mostHosts) {
        return of(pairs, mostHosts, List.of());
    }

    /** The hosts of the {@code wanted} flows come before the busiest. */
    public static HostMatrix of(List<FlowResult> pairs, int mostHosts, List<FlowId> wanted) {
        Map<HostRoute, FlowResult> cells = new HashMap<>();
        Map<Address, Long> sent = new TreeMap<>();
        Map<Address, Long> received = new TreeMap<>();
        for (FlowResult pair : pairs) {
            Address from = pair.id().from();
            Address to = pair.id().to();
            if (from != null && to != null && pair.carriesData()) {
                cells.put(new HostRoute(from, to), pair);
                sent.merge(from, pair.counts().bytes(), Long::sum);
                received.merge(to, pair.counts().bytes(), Long::sum);
            }
        }
        for (FlowId flow : wanted) {
            sent.replace(Objects.requireNonNull(flow.from()), Long.MAX_VALUE);
            received.replace(Objects.requireNonNull(flow.to()), Long.MAX_VALUE);
        }
        return new HostMatrix(
                busiest(sent, mostHosts),
                busiest(received, mostHosts),
                cells,
                Math.max(sent.size(), received.size()) <= mostHosts);
    }

    private static List<Address> busiest(Map<Address, Long> bytes, int most) {
        return bytes.entrySet().stream()
                .sorted(Map.Entry.<Address, Long>comparingByValue().reversed())
                .limit(most)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Null if no data went that way. */
    public @Nullable FlowResult between(Address sender, Address receiver) {
        return cells.get(new HostRoute(sender, receiver));
    }
}
