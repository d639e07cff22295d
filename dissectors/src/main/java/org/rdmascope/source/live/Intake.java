package org.rdmascope.source.live;

import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.LinkType;
import org.rdmascope.source.Origin;
import org.rdmascope.source.file.CaptureFormat;

/** Takes a feed's packets to the spool and the saved files, within the plan. The feed and a timer both call it. */
public final class Intake implements Outlet {
    public static final long NEVER = Long.MIN_VALUE;

    /** A finished capture that arrives through a pipe loses nothing by waiting, so it gets little room. */
    private static final long ROOM_UNTIL_LIVE = 16 << 20;

    private final Plan plan;
    private final @Nullable Spool spool;
    private final @Nullable SavedFile spooled;
    private final @Nullable Recording recording;
    private long packets;
    private long bytes;
    private long lastTime = NEVER;
    private long publishedBytes;
    private final Set<Interface> interfaces = new HashSet<>();
    private final Map<Integer, Numbered> sourceInterfaces = new ConcurrentHashMap<>();
    private final Frame previous = new Frame();

    /** What makes the spool, like any pcapng that we write, describe another interface. */
    private record Interface(
            int id,
            int linkType,
            @Nullable String name,
            @Nullable String description) {}

    private record Numbered(int id, Origin origin) {}

    /** Read by other threads, which must not wait for a write that is blocked. */
    record Counts(long packets, long bytes, long lastTime) {}

    private volatile Counts counts = new Counts(0, 0, NEVER);
    private volatile OptionalLong drops = OptionalLong.empty();
    private volatile boolean complete;
    private volatile boolean live;
    private volatile boolean overflowed;
    private boolean closed;

    Intake(Plan plan, @Nullable Spool spool, boolean live) throws WriteFailure {
        this.plan = plan;
        this.spool = spool;
        this.live = live;
        spooled = spool == null ? null : new SavedFile(spool.input(), CaptureFormat.PCAPNG, null);
        Destination destination = plan.destination();
        recording = destination == null ? null : new Recording(destination);
    }

    /** Nanoseconds since 1970, the clock that the kernel stamps packets with. */
    public static long wallClock() {
        return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    }

    @Override
    public boolean accept(Frame frame) throws WriteFailure {
        if (write(frame)) {
            awaitRoom();
        }
        return !complete;
    }

    @Override
    public void accept(CustomBlock block) throws WriteFailure {
        if (write(block)) {
            awaitRoom();
        }
    }

    private void awaitRoom() {
        boolean wasLive = live;
        if (spool != null
                && spool.awaitRoom(wasLive ? plan.spoolBytes() : Math.min(ROOM_UNTIL_LIVE, plan.spoolBytes()))
                && wasLive) {
            overflowed = true;
        }
    }

    /** The spool's reader asks only for frames, so an empty one follows the block there. It is counted nowhere else. */
    private synchronized boolean write(CustomBlock block) throws WriteFailure {
        if (closed) {
            return false;
        }
        if (recording != null) {
            recording.write(block);
        }
        if (spooled != null) {
            Frame empty = new Frame();
            empty.interfaceId = -1;
            noteInterface(empty);
            spooled.write(block);
            spooled.write(empty);
        }
        publish(NEVER);
        return true;
    }

    /** Returns whether the spool has grown. */
    private synchronized boolean write(Frame frame) throws WriteFailure {
        if (complete) {
            return false;
        }
        if (recording != null) {
            recording.write(frame, drops);
        }
        if (spooled != null) {
            noteInterface(frame);
            spooled.write(frame);
        }
        packets++;
        bytes += SavedFile.sizeOf(frame, CaptureFormat.PCAPNG);
        lastTime = frame.time;
        if (packets >= plan.packets() || bytes >= plan.bytes() || (recording != null && recording.isComplete())) {
            complete = true;
        }
        if (bytes - publishedBytes < SavedFile.FLUSH_BYTES) {
            return false;
        }
        publish(NEVER);
        return true;
    }

    /** The spool numbers interfaces in the order of their first packets. */
    private void noteInterface(Frame frame) {
        if (interfaces.isEmpty()
                || frame.interfaceId != previous.interfaceId
                || frame.linkType != previous.linkType
                || !frame.origin.equals(previous.origin)) {
            previous.point(frame);
            Origin origin = frame.origin;
            if (interfaces.add(new Interface(
                    frame.interfaceId, frame.linkType, origin.interfaceName(), origin.interfaceDescription()))) {
                sourceInterfaces.put(interfaces.size() - 1, new Numbered(frame.interfaceId, origin));
            }
        }
    }

    /** Gives a frame from the spool the interface that the source gave it. An ERF record holds its own. */
    void restoreInterface(Frame frame) {
        Numbered source = frame.linkType == LinkType.ERF ? null : sourceInterfaces.get(frame.interfaceId);
        if (source != null) {
            frame.interfaceId = source.id();
            frame.origin = source.origin();
        }
    }

    private void publish(long quietUntil) throws WriteFailure {
        counts = new Counts(packets, bytes, lastTime);
        publishedBytes = bytes;
        if (spool != null && spooled != null) {
            spooled.flush();
            spool.publish(spooled.flushedPackets(), quietUntil);
        }
    }

    /** Puts out what a quiet source has left in the buffers. {@code quietUntil} must be taken before the call. */
    synchronized void tick(long quietUntil) throws WriteFailure {
        if (!closed) {
            publish(quietUntil);
            if (recording != null && !complete) {
                recording.tick(drops);
                complete = recording.isComplete();
            }
        }
    }

    /** Completes the files. Packets that come later are ignored. */
    synchronized void close() throws WriteFailure {
        complete = true;
        if (!closed) {
            closed = true;
            try {
                publish(NEVER);
            } finally {
                if (recording != null) {
                    recording.close(drops);
                }
            }
        }
    }

    @Override
    public void setDrops(long count) {
        drops = OptionalLong.of(count);
    }

    OptionalLong drops() {
        return drops;
    }

    Counts counts() {
        return counts;
    }

    @Override
    public synchronized boolean hasPackets() {
        return packets > 0;
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    boolean isLive() {
        return live;
    }

    void markLive() {
        live = true;
    }

    boolean hasOverflowed() {
        return overflowed;
    }
}
