package org.rdmascope.store.recorder;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.live.SavedFile;
import org.rdmascope.source.live.WriteFailure;

/** The hosts' snapshots that go with the packets of a ring: those among them, and the last one before them. */
final class RecentSnapshots {
    private static final long MAX_BYTES = 16 << 20;

    private record Kept(CustomBlock block, int bytes, long afterFrame) {}

    /** Those of {@code --host} come before the first frame. They may be of other hosts, and so no later one replaces them. */
    private final List<Kept> opening = new ArrayList<>();

    private final Deque<Kept> recent = new ArrayDeque<>();
    private long bytes;

    /** {@code firstFrame} is the oldest that the ring still holds. */
    void add(CustomBlock block, long afterFrame, long firstFrame) {
        Kept kept = new Kept(block, block.data().length, afterFrame);
        (afterFrame == 0 && bytes < MAX_BYTES / 2 ? opening : recent).add(kept);
        bytes += kept.bytes();
        while (recent.size() > 1
                && (bytes > MAX_BYTES
                        || recent.stream().skip(1).findFirst().orElseThrow().afterFrame() < firstFrame)) {
            bytes -= recent.remove().bytes();
        }
    }

    /** Begins a file whose packets start with {@code firstFrame}, and returns whether the counters of the next snapshot apply to it. Counters are read some time before their snapshot is stored, but after the one before it was. So they surely fall among the file's packets only from the second snapshot that does. */
    boolean begin(SavedFile file, long firstFrame) throws WriteFailure {
        boolean countersApply = firstFrame == 1;
        for (Kept kept : Stream.concat(opening.stream(), recent.stream()).toList()) {
            file.write(countersApply ? kept.block() : HostBlock.carriedOver(kept.block()));
            countersApply |= kept.afterFrame() >= firstFrame;
        }
        return countersApply;
    }
}
