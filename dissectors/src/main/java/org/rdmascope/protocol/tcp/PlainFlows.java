package org.rdmascope.protocol.tcp;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.protocol.spi.PlainFlow;
import org.rdmascope.transport.Context;

/** Follows the TCP segments that are not iWARP, and publishes a {@link PlainFlow} for those of a protocol that could use RDMA. */
public final class PlainFlows {
    /** The one that has been quiet for longest is forgotten, and looked at afresh with its next segment. */
    private static final int MOST = 4096;

    /** The lower end comes first, so that both directions have one key. */
    private record Key(Address one, int onePort, Address other, int otherPort) {
        static Key of(TcpSegment segment) {
            int order = segment.source.compareTo(segment.destination);
            return order < 0 || (order == 0 && segment.sourcePort < segment.destinationPort)
                    ? new Key(segment.source, segment.sourcePort, segment.destination, segment.destinationPort)
                    : new Key(segment.destination, segment.destinationPort, segment.source, segment.sourcePort);
        }

        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Key that
                    && onePort == that.onePort
                    && otherPort == that.otherPort
                    && one.equals(that.one)
                    && other.equals(that.other);
        }

        @Override
        public int hashCode() {
            return (one.hashCode() * 31 + other.hashCode()) * 31 + (onePort << 16 | otherPort);
        }
    }

    private final Context context;
    private final Map<Key, Candidate> candidates = new LinkedHashMap<>(16, 0.75f, true);

    public PlainFlows(Context context) {
        this.context = context;
    }

    public void accept(TcpSegment segment) {
        if (segment.isCopy || segment.reset || (!segment.syn && segment.payload.length() == 0)) {
            return;
        }
        Key key = Key.of(segment);
        Candidate candidate = segment.syn && !segment.ack ? null : candidates.get(key);
        if (candidate == null) {
            candidate = new Candidate(context.notes(), segment);
            candidates.put(key, candidate);
            if (candidates.size() > MOST) {
                candidates.remove(candidates.keySet().iterator().next());
            }
        }
        if (segment.syn) {
            candidate.synchronise(segment);
            return;
        }
        PlainFlow flow = candidate.accept(segment);
        if (flow != null) {
            context.events().publish(flow);
        }
    }
}
