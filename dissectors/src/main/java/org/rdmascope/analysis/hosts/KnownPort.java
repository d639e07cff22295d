package org.rdmascope.analysis.hosts;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.PortEvent;
import org.rdmascope.source.host.HostSnapshot;

/** One port of a {@link KnownHost}. */
final class KnownPort {
    private static final int MAX_ADDRESSES = 1024;

    final String device;
    final Set<Address> addresses = new HashSet<>();
    final PortCounters counters = new PortCounters();
    private final String name;
    private HostSnapshot.@Nullable Sight sight;
    private String state;

    KnownPort(HostSnapshot.Port port) {
        device = port.device();
        name = port.name();
        state = port.state();
    }

    void describe(HostSnapshot.Port port, List<HostSnapshot.QueuePair> queuePairs) {
        sight = port.sight() != null ? port.sight() : sight;
        state = port.state();
        port.addresses().forEach(this::add);
        if (port.addresses().isEmpty()) { // An iWARP port lists none, but its connections do.
            for (HostSnapshot.QueuePair qp : queuePairs) {
                if (qp.cm() != null && qp.device().equals(device) && qp.port() == port.port()) {
                    add(qp.cm().localAddress());
                }
            }
        }
    }

    private void add(Address address) {
        if (addresses.size() < MAX_ADDRESSES) {
            addresses.add(address);
        }
    }

    HostAccount.Port account(WireSigns wire, long firstFrameTime, long lastFrameTime) {
        boolean isOnWire =
                wire.count(addresses, PortEvent.Sign.PACKET_IN) + wire.count(addresses, PortEvent.Sign.PACKET_OUT) > 0;
        return new HostAccount.Port(
                name,
                sight,
                state,
                isOnWire,
                counters.nanos(),
                counters.counts(sign -> wire.count(addresses, sign), firstFrameTime, lastFrameTime),
                counters.unknownRises());
    }
}
