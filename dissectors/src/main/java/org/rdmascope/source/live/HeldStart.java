package org.rdmascope.source.live;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;

/**
 * Keeps a capture's first packets in memory until the host's first snapshot has gone ahead of them, so that connections
 * that were open already are known from their first packet. The feed never waits for it.
 */
final class HeldStart implements Outlet {
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long MAX_BYTES = 16 << 20;

    private final Outlet outlet;
    private final long began = System.nanoTime();
    private final Deque<Frame> held = new ArrayDeque<>();
    private long bytes;
    private volatile boolean isHolding;

    HeldStart(Outlet outlet, boolean isHolding) {
        this.outlet = outlet;
        this.isHolding = isHolding;
    }

    @Override
    public boolean accept(Frame frame) throws WriteFailure {
        return (isHolding && hold(frame)) || outlet.accept(frame);
    }

    private synchronized boolean hold(Frame frame) throws WriteFailure {
        bytes += MergedFeed.heapSize(frame);
        if (bytes > MAX_BYTES) {
            release();
        }
        return isHolding && held.add(frame.copy());
    }

    boolean isHolding() {
        return isHolding;
    }

    void releaseIfOverdue() throws WriteFailure {
        if (isHolding && System.nanoTime() - began > MAX_NANOS) {
            release();
        }
    }

    synchronized void release() throws WriteFailure {
        while (!held.isEmpty()) {
            boolean unused = outlet.accept(held.remove());
        }
        isHolding = false;
    }

    @Override
    public void accept(CustomBlock block) throws WriteFailure {
        outlet.accept(block);
    }

    @Override
    public void setDrops(long count) {
        outlet.setDrops(count);
    }

    @Override
    public synchronized boolean hasPackets() {
        return !held.isEmpty() || outlet.hasPackets();
    }

    @Override
    public boolean isComplete() {
        return outlet.isComplete();
    }
}
