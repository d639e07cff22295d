package org.rdmascope.analysis.flows;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.source.Origin;

/** A flow's way onto its link, which is all that is kept of it until the capture shows a pause frame. */
final class FlowLink {
    final PausingPorts ports;
    final long destinationMac;
    final Origin origin;
    final long firstTime;
    long lastTime;
    byte priority;
    boolean byVlanTag;
    private @Nullable FlowPauses pauses;

    FlowLink(PausingPorts ports, Packet first, Origin origin) {
        this.ports = ports;
        this.origin = origin;
        firstTime = first.time;
        destinationMac = first.destinationMac;
        ports.addFlow(first.sourceMac, destinationMac);
        takePriorityOf(first);
        FlowPauses known = pauses();
        if (known != null) {
            known.changeLane(first.time);
        }
    }

    void takePriorityOf(Packet packet) {
        priority = (byte) TrafficClass.priority(packet);
        byVlanTag = packet.vlanPriority > 0;
    }

    /** Null while there has been no pause frame. */
    @Nullable
    FlowPauses pauses() {
        pauses = pauses != null || ports.version() == 0 ? pauses : new FlowPauses(this);
        return pauses;
    }

    /** {@code reverse} is the other direction of the connection. */
    void packet(Packet packet, boolean isData, @Nullable FlowLink reverse) {
        FlowPauses known = pauses();
        if (known != null) {
            known.packet(packet, isData, reverse);
            return;
        }
        lastTime = packet.time;
        if (isData && TrafficClass.priority(packet) != priority) {
            takePriorityOf(packet);
        }
    }
}
