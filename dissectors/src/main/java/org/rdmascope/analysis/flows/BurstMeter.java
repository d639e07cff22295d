package org.rdmascope.analysis.flows;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.decode.Packet;

/** Cuts each host's data into bursts. */
final class BurstMeter {
    private static final int MAX_HOSTS = 16_384;

    /** One host's burst in progress. */
    final class Sender {
        private final Address host;
        private Address receiver = Address.NONE;
        private long frame;
        private long start;
        private long end;
        private long bytes;

        private Sender(Address host) {
            this.host = host;
        }

        void sent(Packet packet) {
            if (packet.time - end >= Burst.SILENCE) {
                finish();
            }
            if (bytes == 0) {
                receiver = packet.destination;
                frame = packet.frame;
                start = packet.time;
            }
            end = packet.time;
            bytes += packet.wireLength;
        }

        private void finish() {
            if (bytes > 0) {
                bursts.publish(new Burst(host, receiver, new Moment(frame, start), end, bytes));
                bytes = 0;
            }
        }
    }

    private final Bus.Channel<Burst> bursts;
    private final Map<Address, Sender> senders = new LinkedHashMap<>();

    BurstMeter(Bus events) {
        bursts = events.channel(Burst.class);
    }

    /** Null past {@link #MAX_HOSTS}. */
    @Nullable
    Sender of(Address host) {
        Sender sender = senders.get(host);
        if (sender == null && senders.size() < MAX_HOSTS) {
            sender = new Sender(host);
            senders.put(host, sender);
        }
        return sender;
    }

    void finish() {
        senders.values().forEach(Sender::finish);
    }
}
