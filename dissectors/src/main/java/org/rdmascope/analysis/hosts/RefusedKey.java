package org.rdmascope.analysis.hosts;

import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/**
 * What a host reported of a key that it refused.
 *
 * @param region the one that was listed under the key
 * @param nanos from the request to the snapshot that {@code state} rests on; negative if that came first
 */
public record RefusedKey(
        Connection connection, Operation request, String host, State state, HostSnapshot.Region region, long nanos) {
    public enum State {
        /** It was listed, and then no longer, before the request. */
        GONE,
        /** The request is longer than the region, or leaves it. */
        TOO_SHORT,
        /** The region is in another protection domain than the queue pair. */
        OTHER_DOMAIN,
        /** It was listed both before and after the request. */
        REGISTERED,
        /** It was listed on one side of the request only, which leaves open whether it existed then. */
        LISTED_ONCE
    }
}
