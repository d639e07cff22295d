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
        boolean hasPorts = sourcePorts.size() == MAX_PORTS || holds(sourcePorts, other.sourcePorts);
        if (hasPorts && holds(dscps, other.dscps) && holds(vlanPriorities, other.vlanPriorities)) {
            return this;
        }
        List<Integer> ports = hasPorts ? sourcePorts : union(sourcePorts, other.sourcePorts);
        return new FlowLabels(
                union(dscps, other.dscps),
                union(vlanPriorities, other.vlanPriorities),
                ports.size() <= MAX_PORTS ? ports : List.copyOf(ports.subList(0, MAX_PORTS)));
    }

    private static boolean holds(List<Integer> one, List<Integer> other) {
        return other.size() == 1 ? one.contains(other.get(0)) : other.isEmpty() || one.containsAll(other);
    }

    private static List<Integer> union(List<Integer> one, List<Integer> other) {
        Set<Integer> both = new TreeSet<>(one);
        both.addAll(other);
        return List.copyOf(both);
    }
}
