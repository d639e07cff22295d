package org.rdmascope.taps;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.path.PathsKnown;
import org.rdmascope.packet.decode.Mirror;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.source.Frame;
import org.rdmascope.taps.match.Identity;
import org.rdmascope.taps.match.Merger;
import org.rdmascope.taps.match.Passed;
import org.rdmascope.taps.match.Tap;
import org.rdmascope.taps.match.TapList;

/**
 * Stands before the engine. While all packets come from one tap it only watches; as soon as there may be several, frames go
 * through a {@link Merger}, which hands them back.
 */
public final class Taps {
    /** Of a capture that seems to have one tap, this many packets are remembered, in case another follows after all. */
    private static final int REMEMBERED = 256;

    private static final int SMALL_TABLE = 10;
    private static final int LARGE_TABLE = 16;

    private final Set<Integer> rocePorts;
    private final Bus results;
    private final boolean lists;
    private final Consumer<Frame> engine;
    private final TapList taps = new TapList();
    private Passed passed = new Passed(SMALL_TABLE);
    private @Nullable Merger merger;
    private boolean merging;
    private boolean onlyPaths;
    private int remembered;

    /** @param lists whether the engine also wants the frames that it need not analyse */
    public Taps(Set<Integer> rocePorts, Bus results, boolean lists, Consumer<Frame> engine) {
        this.rocePorts = rocePorts;
        this.results = results;
        this.lists = lists;
        this.engine = engine;
    }

    /** Returns false if the engine is to go on with the frame itself. */
    public boolean takes(Frame frame) {
        Merger open = merger;
        if (!merging || open == null) {
            return false;
        }
        open.accept(frame);
        if (open.hasWaitedInVain() && !isShared(frame)) {
            open.drain();
            merging = false;
        }
        return true;
    }

    /** The same, once the engine has decoded the frame and so knows its mirror session. */
    public boolean takes(Frame frame, @Nullable Packet packet, @Nullable Mirror mirror) {
        if (merging || packet == null) {
            return false;
        }
        boolean mayBeSeveral = mirror != null || frame.interfaces > 1 || frame.interfaceId > 0 || isShared(frame);
        if ((!mayBeSeveral && remembered == REMEMBERED) || !Identity.isFollowed(packet)) {
            return false;
        }
        if (mayBeSeveral && (merger == null || taps.find(frame, mirror) == null || isShared(frame))) {
            begin();
            return takes(frame);
        }
        remembered = Math.min(remembered + 1, REMEMBERED);
        Tap tap = taps.findOrAdd(frame, mirror);
        if (tap != null) {
            passed.add(packet, tap);
        }
        return false;
    }

    private static boolean isShared(Frame frame) {
        return frame.lane != null && frame.lane.shares();
    }

    private void begin() {
        if (merger == null) {
            passed = passed.grownTo(LARGE_TABLE);
            merger = new Merger(rocePorts, taps, passed, results, lists, engine);
            if (onlyPaths) {
                merger.onlyPaths();
            }
        }
        merging = true;
    }

    /** Before the first frame: spares the engine the packets that the paths do not need it to see. */
    public void onlyPaths() {
        onlyPaths = true;
    }

    /** The engine found RDMA in this packet. */
    public void carriesRdma(Packet packet) {
        if (merging && merger != null && packet instanceof TcpSegment segment) {
            merger.carriesRdma(segment);
        }
    }

    /** Returns whether no frame waits, so that the engine's time may go on. */
    public boolean idle(long now) {
        return merger == null || merger.idle(now);
    }

    /** Hands over the frames that still wait. */
    public void drain() {
        if (merger != null) {
            merger.drain();
        }
    }

    /** The hops on which something has gone wrong so far. */
    public List<PathHop> troubledHops() {
        return merger == null ? List.of() : merger.troubledHops();
    }

    /** Publishes the results; null for a capture with one tap. */
    public @Nullable PathsKnown finish() {
        return merger == null || taps.size() < 2 ? null : merger.finish();
    }
}
