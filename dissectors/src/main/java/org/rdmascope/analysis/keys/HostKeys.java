package org.rdmascope.analysis.keys;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;

/** The latest chain of each key of each host, on whichever connection. A key belongs to its host's adapter. */
public final class HostKeys {
    private static final int MAX_KEYS = 16_384;

    private record Index(Address owner, long index) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Index that && index == that.index && owner.equals(that.owner);
        }

        @Override
        public int hashCode() {
            return owner.hashCode() + Long.hashCode(index * 0x9e3779b97f4a7c15L);
        }
    }

    private final Map<Index, Chain> latest = new LinkedHashMap<>(16, 0.75f, true);

    private static Index indexOf(Chain chain) {
        return new Index(chain.connection.end(chain.owner).address, chain.key >>> 8);
    }

    /** Takes a chain that shows its key to be real, or gone. */
    void remember(Chain chain) {
        if (latest.put(indexOf(chain), chain) == null && latest.size() > MAX_KEYS) {
            latest.remove(latest.keySet().iterator().next());
        }
    }

    /** The same key on another connection. Once that has ended, a new program may have been given the same number. */
    @Nullable
    Chain elsewhere(Chain chain) {
        Chain other = latest.get(indexOf(chain));
        return other != null
                        && other.key == chain.key
                        && other.connection != chain.connection
                        && (other.connection.ending == null
                                || other.connection.ending.at().frame() > chain.connection.start.frame())
                ? other
                : null;
    }
}
