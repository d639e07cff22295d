package org.rdmascope.analysis.keys;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** The latest chain of each key of each host, on whichever connection. A key belongs to its host's adapter. */
public final class HostKeys {
    private static final int MAX_KEYS = 16_384;

    private final RecentChains latest = new RecentChains();

    private static Address ownerOf(Chain chain) {
        return chain.connection.end(chain.owner).address;
    }

    /** Of the owner and the key's index. In 64 bits, two are as good as never the same. */
    private static long hashOf(Chain chain) {
        Address owner = ownerOf(chain);
        return owner.scrambled() + (chain.key >>> 8);
    }

    /** Takes a chain that shows its key to be real, or gone. */
    void remember(Chain chain) {
        latest.put(hashOf(chain), chain);
        if (latest.size() > MAX_KEYS) {
            latest.removeOldest();
        }
    }

    /** The same key on another connection. Once that has ended, a new program may have been given the same number. */
    @Nullable
    Chain elsewhere(Chain chain) {
        Chain other = latest.get(hashOf(chain));
        return other != null
                        && other.key == chain.key
                        && other.connection != chain.connection
                        && ownerOf(other).equals(ownerOf(chain))
                        && (other.connection.ending == null
                                || other.connection.ending.at().frame() > chain.connection.start.frame())
                ? other
                : null;
    }
}
