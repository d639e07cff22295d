package org.rdmascope.model.flow;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The header values by which switches choose a flow's queue and path, each in ascending order. CNPs, which have a class
 * of their own, are left out.
 *
 * @param dscpBits bit n is set for DSCP n; likewise {@code vlanPriorityBits}
 * @param sourcePorts of UDP or TCP; at most {@link #MAX_PORTS}
 */
public record FlowLabels(long dscpBits, int vlanPriorityBits, List<Integer> sourcePorts) implements Serializable {
    public static final int MAX_PORTS = 16;

    public static final FlowLabels NONE = new FlowLabels(0, 0, List.of());

    public List<Integer> dscps() {
        return setBits(dscpBits);
    }

    public List<Integer> vlanPriorities() {
        return setBits(vlanPriorityBits);
    }

    private static List<Integer> setBits(long bits) {
        return BitSet.valueOf(new long[] {bits}).stream().boxed().toList();
    }

    public FlowLabels plus(FlowLabels other) {
        boolean hasPorts = sourcePorts.size() == MAX_PORTS || sourcePorts.containsAll(other.sourcePorts);
        if (hasPorts && (other.dscpBits & ~dscpBits) == 0 && (other.vlanPriorityBits & ~vlanPriorityBits) == 0) {
            return this;
        }
        return new FlowLabels(
                dscpBits | other.dscpBits,
                vlanPriorityBits | other.vlanPriorityBits,
                hasPorts
                        ? sourcePorts
                        : Stream.concat(sourcePorts.stream(), other.sourcePorts.stream())
                                .distinct()
                                .sorted()
                                .limit(MAX_PORTS)
                                .toList());
    }
}
