package org.rdmascope.model.flow;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The header values by which switches choose a flow's queue and path, each in ascending order. CNPs, which have a class
 * of their own, are left out.
 *
 * @param sourcePorts of UDP or TCP; at most {@link #MAX_PORTS}
 */
public record FlowLabels(List<Integer> dscps, List<Integer> vlanPriorities, List<Integer> sourcePorts)
        implements Serializable {
    public static final int MAX_PORTS = 16;

    public static final FlowLabels NONE = new FlowLabels(List.of(), List.of(), List.of());

    public FlowLabels plus(FlowLabels other) {
        List<Integer> ports = sourcePorts.size() == MAX_PORTS ? sourcePorts : union(sourcePorts, other.sourcePorts);
        return new FlowLabels(
                union(dscps, other.dscps),
                union(vlanPriorities, other.vlanPriorities),
                ports.size() <= MAX_PORTS ? ports : List.copyOf(ports.subList(0, MAX_PORTS)));
    }

    private static List<Integer> union(List<Integer> one, List<Integer> other) {
        if (one.containsAll(other)) {
            return one;
        }
        Set<Integer> both = new TreeSet<>(one);
        both.addAll(other);
        return List.copyOf(both);
    }
}
