package org.rdmascope.transport;

import java.util.HashMap;
import java.util.Map;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostPair;

/** Counts the answered requests that are kept in case they are sent again. Each two hosts have a share of their own. */
final class Lingering {
    /** So many pairs of hosts can use their whole share at once. */
    private static final int FULL_SHARES = 16;

    final class Share {
        private final HostPair hosts;
        private int kept;

        private Share(HostPair hosts) {
            this.hosts = hosts;
        }

        boolean isInUse() {
            return kept > 0;
        }

        boolean add(int more) {
            kept += more;
            total += more;
            if (kept == 0) {
                shares.remove(hosts);
            }
            return kept <= share && total <= FULL_SHARES * share;
        }
    }

    private final Map<HostPair, Share> shares = new HashMap<>();
    private final long share;
    private long total;

    Lingering(long share) {
        this.share = share;
    }

    Share between(Address one, Address other) {
        return shares.computeIfAbsent(HostPair.of(one, other), Share::new);
    }
}
