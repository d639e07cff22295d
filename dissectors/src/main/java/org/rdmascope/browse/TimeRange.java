package org.rdmascope.browse;

import java.io.IOException;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.StoreReader;

/** A stretch of time in nanoseconds since 1970, and the frames that fall into it. */
public record TimeRange(long from, long to, Extent frames) {
    /** Takes the frames to be in the order of their times, as all but a few are in any capture. */
    public static TimeRange of(PacketStore store, long from, long to) throws IOException {
        StoreReader reader = store.reader();
        return new TimeRange(
                from,
                to,
                Extent.frames(firstAt(reader, store.count(), from), firstAt(reader, store.count(), to + 1) - 1));
    }

    private static long firstAt(StoreReader reader, long count, long time) throws IOException {
        long low = 1;
        for (long high = count + 1; low < high; ) {
            long middle = (low + high) >>> 1;
            if (reader.frame(middle).time < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
