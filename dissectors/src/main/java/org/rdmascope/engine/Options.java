package org.rdmascope.engine;

import java.util.Map;
import java.util.Set;
import org.rdmascope.grammar.Grammars;
import org.rdmascope.model.flow.FlowOptions;

/**
 * What the user, or the front end, chose.
 *
 * @param otherRocePorts UDP ports that carry RoCEv2 besides 4791
 * @param forcedProtocols upper protocols that the user named, by the service's port; port 0 stands for every connection
 * @param tracking false to decode each frame by itself, when no field that needs a connection's context is wanted
 * @param measuring false to leave out flows, pace and the comparison of failures, when no flow, finding or verdict is wanted
 */
public record Options(
        Set<Integer> otherRocePorts,
        Map<Integer, String> forcedProtocols,
        boolean tracking,
        boolean checkCrcs,
        boolean measuring,
        FlowOptions flows,
        Grammars grammars) {
    public static final Options DEFAULT = new Options(Set.of(), Map.of(), true, true);

    public Options(
            Set<Integer> otherRocePorts, Map<Integer, String> forcedProtocols, boolean tracking, boolean checkCrcs) {
        this(otherRocePorts, forcedProtocols, tracking, checkCrcs, true, FlowOptions.DEFAULT, Grammars.NONE);
    }

    public Options with(FlowOptions chosen) {
        return new Options(otherRocePorts, forcedProtocols, tracking, checkCrcs, measuring, chosen, grammars);
    }

    public Options with(Grammars chosen) {
        return new Options(otherRocePorts, forcedProtocols, tracking, checkCrcs, measuring, flows, chosen);
    }

    public Options withoutMeasuring() {
        return new Options(otherRocePorts, forcedProtocols, tracking, checkCrcs, false, flows, grammars);
    }
}
