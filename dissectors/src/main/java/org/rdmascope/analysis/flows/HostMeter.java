package org.rdmascope.analysis.flows;

import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.Packet;

/** What one host does across its flows: the bursts in which it sends, and its part in congestion control. */
final class HostMeter {
    private final Address host;
    private final Bus.Channel<Burst> bursts;
    private Address receiver = Address.NONE;
    private long frame;
    private long start;
    private long end;
    private long bytes;
    /** CNPs that it sent, other than those that came with a NAK. */
    long cnpsSent;

    long marksReceived;

    HostMeter(Address host, Bus.Channel<Burst> bursts) {
        this.host = host;
        this.bursts = bursts;
    }

    void sent(Packet packet) {
        if (packet.time - end >= Burst.SILENCE) {
            endBurst();
        }
        if (bytes == 0) {
            receiver = packet.destination;
            frame = packet.frame;
            start = packet.time;
        }
        end = packet.time;
        bytes += packet.wireLength;
    }

    void advanceTo(long now) {
        if (now - end >= Burst.SILENCE) {
            endBurst();
        }
    }

    void endBurst() {
        if (bytes > 0) {
            bursts.publish(new Burst(host, receiver, new Moment(frame, start), end, bytes));
            bytes = 0;
        }
    }
}
