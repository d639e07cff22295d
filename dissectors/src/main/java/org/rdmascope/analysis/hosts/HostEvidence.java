package org.rdmascope.analysis.hosts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostSnapshot;

/** Sorts the snapshots of a run by host, and hands their parts to those who use them. */
final class HostEvidence {
    private static final int MAX_HOSTS = 1024;

    /** Many machines are called localhost, but no two ports have the same first GID. */
    private record Identity(String name, List<Address> firstAddress) {
        static Identity of(HostSnapshot snapshot) {
            return new Identity(
                    snapshot.host(),
                    snapshot.ports().stream()
                            .flatMap(port -> port.addresses().stream())
                            .limit(1)
                            .toList());
        }
    }

    final Owners owners = new Owners();
    final Regions regions;
    private final Bus events;
    private final WireSigns wire;
    private final Map<Identity, KnownHost> hosts = new LinkedHashMap<>();
    private boolean hasUncountedFrames;

    /** With {@code isLate}, frames have gone by whose signs were not counted. */
    HostEvidence(Bus events, boolean isLate) {
        this.events = events;
        hasUncountedFrames = isLate;
        regions = new Regions(owners, events);
        wire = new WireSigns(events);
    }

    void accept(CustomBlock block) {
        try {
            for (HostSnapshot snapshot : HostBlock.read(block)) {
                accept(snapshot, !HostBlock.isCarriedOver(block) && !hasUncountedFrames);
                hasUncountedFrames = false;
            }
        } catch (CaptureException e) {
            events.publish(new IgnoredSnapshot(block.file(), String.valueOf(e.getMessage())));
        }
    }

    private void accept(HostSnapshot snapshot, boolean countersApply) {
        Identity identity = Identity.of(snapshot);
        if (hosts.size() == MAX_HOSTS && !hosts.containsKey(identity)) {
            events.publish(new IgnoredSnapshot("", "the limit of " + MAX_HOSTS + " hosts was reached"));
            return;
        }
        KnownHost host = hosts.computeIfAbsent(identity, unused -> new KnownHost(snapshot.host()));
        if (host.accept(snapshot, countersApply)) {
            host.addresses().forEach(wire::watch);
            boolean queuePairsFit = owners.accept(host, snapshot);
            boolean regionsFit = regions.accept(host, snapshot);
            if (!queuePairsFit || !regionsFit) {
                host.lack("some of its resources: the limit of " + Sightings.MAX_LIVES + " of a kind was reached");
            }
        }
    }

    void finish(long firstTime, long lastTime) {
        hosts.values().forEach(host -> events.publish(host.account(wire, firstTime, lastTime)));
        regions.finish();
    }
}
