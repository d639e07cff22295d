package org.rdmascope.browse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.browse.plot.PlotData;
import org.rdmascope.store.Interrupts;

/** The frames of one connection that pass a display filter, found in the two indexes without reading a packet. For one thread. */
final class ConnectionFrames {
    private static final int CHUNK = 2048;

    /** A message may go on behind this many hidden frames. */
    private static final int MOST_BRIDGED = 16;

    private final PlotData all;
    private final int connection;
    private final @Nullable FrameSelection passing;

    /** Some consecutive frames that pass. */
    private long[] known = {};

    /** Without a selection every frame passes. */
    ConnectionFrames(PlotData all, int connection, @Nullable FrameSelection passing) {
        this.all = all;
        this.connection = connection;
        this.passing = passing;
    }

    boolean passes(long frame) throws IOException {
        if (passing == null) {
            return true;
        }
        if (known.length == 0 || frame < known[0] || frame > known[known.length - 1]) {
            long size = passing.size();
            if (size == 0 || frame < passing.frame(0) || frame > passing.frame(size - 1)) {
                return false;
            }
            known = passing.frames(Math.max(0, passing.ceiling(frame) - CHUNK), 2 * CHUNK);
        }
        return Arrays.binarySearch(known, frame) >= 0;
    }

    /** As {@link PlotData#neighbours}. Interrupting the thread stops it. */
    long[] neighbours(long frame, int count) throws IOException {
        if (passing == null) {
            return all.neighbours(connection, frame, count);
        }
        int way = Integer.signum(count);
        List<Long> found = new ArrayList<>();
        for (long at = frame; found.size() < Math.abs(count); ) {
            Interrupts.check();
            long next = way > 0 ? passing.ceiling(at + 1) : passing.ceiling(at) - 1;
            long[] own = next < 0 || next >= passing.size()
                    ? new long[0]
                    : all.neighbours(connection, passing.frame(next) - way, way * CHUNK);
            if (own.length == 0) {
                break;
            }
            for (int i = 0; i < own.length && found.size() < Math.abs(count); i++) {
                at = own[way > 0 ? i : own.length - 1 - i];
                if (passes(at)) {
                    found.add(at);
                }
            }
        }
        return found.stream().mapToLong(Long::longValue).sorted().toArray();
    }

    /** The frames with the few hidden ones between them, in runs that end where more are hidden. */
    List<List<Long>> runs(long[] frames) throws IOException {
        List<List<Long>> runs = new ArrayList<>();
        long[] own = passing == null ? frames : new long[0];
        for (int i = 0; i < frames.length; i++) {
            Interrupts.check();
            if (Arrays.binarySearch(own, frames[i]) < 0) {
                own = all.neighbours(connection, frames[Math.max(0, i - 1)] - 1, CHUNK);
            }
            int before = i == 0 ? -1 : Arrays.binarySearch(own, frames[i - 1]);
            int at = Arrays.binarySearch(own, frames[i]);
            if (before < 0 || at < 0 || at - before > MOST_BRIDGED + 1) {
                runs.add(new ArrayList<>(List.of(frames[i])));
            } else {
                Arrays.stream(own, before + 1, at + 1).forEach(runs.get(runs.size() - 1)::add);
            }
        }
        return runs;
    }
}
