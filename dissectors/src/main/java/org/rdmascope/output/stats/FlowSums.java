package org.rdmascope.output.stats;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.flow.FlowId;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.model.flow.FlowSum;
import org.rdmascope.model.flow.HostRoute;

/** Flows summed by their hosts. Those that find no room share one sum that names no host. */
public final class FlowSums {
    public static final int MAX_SUMS = 65_536;
    private static final int MAX_DETAILED = 2048;
    private static final HostRoute OTHERS = new HostRoute(Address.NONE, Address.NONE);

    public enum By {
        /** Two sums for each host: what it sent, and what it received. */
        HOST,
        SENDER,
        RECEIVER,
        /** One sum for each direction between two hosts. */
        PAIR
    }

    private final By by;
    private final Map<HostRoute, FlowSum> sums = new LinkedHashMap<>();

    public FlowSums(By by) {
        this.by = by;
    }

    public void add(FlowResult flow) {
        FlowId id = flow.id();
        if (by == By.HOST) {
            sumOf(id.from(), null).add(flow);
            sumOf(null, id.to()).add(flow);
        } else {
            sumOf(by == By.RECEIVER ? null : id.from(), by == By.SENDER ? null : id.to())
                    .add(flow);
        }
    }

    private FlowSum sumOf(@Nullable Address from, @Nullable Address to) {
        HostRoute key = new HostRoute(
                Objects.requireNonNullElse(from, Address.NONE), Objects.requireNonNullElse(to, Address.NONE));
        FlowSum sum = sums.get(key);
        if (sum != null) {
            return sum;
        }
        if (sums.size() >= MAX_SUMS && !key.equals(OTHERS)) {
            return sumOf(null, null);
        }
        sum = new FlowSum(FlowId.between(from, to), sums.size() < MAX_DETAILED);
        sums.put(key, sum);
        return sum;
    }

    public boolean overflowed() {
        return sums.size() > MAX_SUMS;
    }

    public List<FlowResult> results() {
        List<FlowResult> results = new ArrayList<>(sums.size());
        for (FlowSum sum : sums.values()) {
            results.add(sum.result());
        }
        return results;
    }

    public void clear() {
        sums.clear();
    }
}
