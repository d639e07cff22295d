package org.rdmascope.source.live;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;

/** Packets from a capture that arrives as bytes: a pipe, a program's output or a growing file. */
final class StreamFeed implements Feed {
    /** Opening a named pipe waits for its writer, so it is left to the reading thread. */
    interface Opener {
        InputStream open() throws IOException;
    }

    /** tcpdump hands packets over up to a second late, and they may have a network to cross. */
    private static final long DELIVERY = TimeUnit.MILLISECONDS.toNanos(1500);

    /** The padding and the closing length of a pcapng block follow its packet. */
    private static final int LONGEST_TRAILER = 7;

    private record Wait(long since, long lastTime) {}

    private final String name;
    private final Opener opener;
    private final Consumer<Frame> adjust;
    private final Frame adjusted = new Frame();
    private final Frame frame = new Frame();
    private long received;
    private volatile @Nullable Wait wait;
    private volatile boolean stopped;

    StreamFeed(String name, Opener opener) {
        this(name, opener, frame -> {});
    }

    /** @param adjust changes each frame before it is passed on */
    StreamFeed(String name, Opener opener, Consumer<Frame> adjust) {
        this.name = name;
        this.opener = opener;
        this.adjust = adjust;
    }

    @Override
    public void run(Outlet outlet) throws IOException {
        try (InputStream stream = new Watched(opener.open());
                FrameSource source = Captures.open(stream)) {
            source.onCustomBlock(block -> pass(block, outlet));
            try {
                boolean wanted = true;
                while (wanted && source.next(frame)) {
                    adjusted.point(frame);
                    adjust.accept(adjusted);
                    wanted = outlet.accept(adjusted);
                }
            } finally {
                source.drops().ifPresent(outlet::setDrops);
            }
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (WriteFailure e) {
            throw e;
        } catch (IOException e) {
            if (!stopped) { // Stopping may cut a packet in two.
                throw new CaptureException(name + ": " + e.getMessage());
            }
        }
    }

    private static void pass(CustomBlock block, Outlet outlet) {
        try {
            outlet.accept(block);
        } catch (WriteFailure e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public void abandon() {}

    /** The other machine's clock may differ from ours, so only the length of the wait is taken from ours. */
    @Override
    public long quietUntil() {
        Wait current = wait;
        return current == null ? Intake.NEVER : current.lastTime() + System.nanoTime() - current.since() - DELIVERY;
    }

    /** Notes waits between packets. A wait inside one means a full buffer or a slow disk, not a quiet link. */
    private final class Watched extends FilterInputStream {
        Watched(InputStream stream) {
            super(stream);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            long beyond = received - frame.position - frame.captured;
            if (frame.number > 0 && beyond >= 0 && beyond <= LONGEST_TRAILER) {
                wait = new Wait(System.nanoTime(), frame.time);
            }
            int count = in.read(bytes, offset, length);
            wait = null;
            received += Math.max(0, count);
            return count;
        }
    }
}
