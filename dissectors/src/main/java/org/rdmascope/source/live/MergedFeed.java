package org.rdmascope.source.live;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.CustomBlock;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Origin;

/**
 * Several feeds as the interfaces of one capture, in the order of their packets' times. Each runs on a thread of its
 * own. One that fails leaves the others running, since the loss of one port of a bond may be the very incident.
 */
final class MergedFeed implements Feed {
    /** The longest that a packet waits for an earlier one, from a feed that cannot say how far it has come. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(2);

    /** A feed with this much waiting is held back, and its own buffer takes over. */
    private static final long QUEUE_BYTES = 16 << 20;

    /** About what a waiting frame takes beside its bytes. */
    private static final int FRAME_OVERHEAD = 128;

    private static final int POLL_MILLIS = 10;

    private record Waiting(Frame frame, long arrival) {}

    private final List<Tap> taps = new ArrayList<>();
    private final Consumer<String> notices;
    private @Nullable Outlet outlet;
    private @Nullable IOException failure;
    private int extraInterfaces;
    private volatile boolean wanted = true;
    private volatile boolean stopped;
    private volatile long quietUntil = Intake.NEVER;

    /** @param names one for each feed, for the interfaces that bring none */
    MergedFeed(List<Feed> feeds, List<String> names, Consumer<String> notices) {
        for (int i = 0; i < feeds.size(); i++) {
            taps.add(new Tap(feeds.get(i), names.get(i), i));
        }
        this.notices = notices;
    }

    static int heapSize(Frame frame) {
        return frame.captured + FRAME_OVERHEAD;
    }

    @Override
    public void run(Outlet merged) throws IOException {
        outlet = merged;
        taps.forEach(tap -> Daemons.start("rdmascope-capture-" + tap.name, tap::run));
        try {
            Frame frame = next();
            while (frame != null && merged.accept(frame)) {
                frame = next();
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        } finally {
            wanted = false;
            stop();
        }
        synchronized (this) {
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** The earliest packet, once no feed can bring an earlier one; null when all have ended. */
    private synchronized @Nullable Frame next() throws InterruptedException {
        while (true) {
            long now = System.nanoTime();
            Tap earliest = null;
            long horizon = Long.MAX_VALUE;
            for (Tap tap : taps) {
                if (tap.queue.isEmpty()) {
                    horizon = Math.min(horizon, tap.horizon(now));
                } else if (earliest == null
                        || tap.head().frame().time < earliest.head().frame().time) {
                    earliest = tap;
                }
            }
            if (earliest != null) {
                if (earliest.head().frame().time <= horizon
                        || now - earliest.head().arrival() > PATIENCE) {
                    return earliest.take();
                }
            } else if (taps.stream().allMatch(tap -> tap.ended)) {
                return null;
            } else if (horizon != Long.MAX_VALUE) {
                quietUntil = horizon;
            }
            wait(POLL_MILLIS);
        }
    }

    @Override
    public void stop() {
        stopped = true;
        taps.forEach(tap -> tap.feed.stop());
    }

    @Override
    public boolean isDraining() {
        return taps.stream().anyMatch(tap -> tap.feed.isDraining());
    }

    @Override
    public void abandon() {
        wanted = false;
        taps.forEach(tap -> tap.feed.abandon());
        synchronized (this) {
            taps.forEach(tap -> tap.ended = true);
        }
    }

    @Override
    public long quietUntil() {
        return quietUntil;
    }

    private final class Tap implements Outlet {
        private record Numbered(int id, Origin origin) {}

        final Feed feed;
        final String name;
        final Deque<Waiting> queue = new ArrayDeque<>();
        private final int place;
        private final Map<Integer, Numbered> interfaces = new HashMap<>();
        private long queuedBytes;
        private long lastArrival = System.nanoTime();
        private OptionalLong drops = OptionalLong.empty();
        boolean ended;

        Tap(Feed feed, String name, int place) {
            this.feed = feed;
            this.name = name;
            this.place = place;
        }

        void run() {
            IOException cause = null;
            try {
                feed.run(this);
            } catch (IOException e) {
                cause = e;
            } catch (RuntimeException e) {
                cause = LiveCapture.bug(e);
            }
            synchronized (MergedFeed.this) {
                ended = true;
                if (cause != null && !stopped) {
                    failure = failure != null ? failure : cause;
                    if (taps.stream().anyMatch(tap -> !tap.ended)) {
                        notices.accept(cause.getMessage() + "; the capture goes on without " + name);
                    }
                }
            }
        }

        Waiting head() {
            return queue.element();
        }

        Frame take() {
            Frame frame = queue.remove().frame();
            queuedBytes -= heapSize(frame);
            return frame;
        }

        /** With an empty queue: the time before which it will bring no packet, or is no longer waited for. */
        long horizon(long now) {
            long quiet = feed.quietUntil();
            boolean isGivenUp = quiet == Intake.NEVER && now - lastArrival > PATIENCE;
            return ended || isGivenUp ? Long.MAX_VALUE : quiet;
        }

        @Override
        public boolean accept(Frame frame) {
            Frame copy = frame.copy();
            synchronized (MergedFeed.this) {
                Numbered numbered = interfaces.computeIfAbsent(frame.interfaceId, unused -> number(frame.origin));
                copy.interfaceId = numbered.id();
                copy.origin = numbered.origin();
                lastArrival = System.nanoTime();
                queue.add(new Waiting(copy, lastArrival));
                queuedBytes += heapSize(copy);
                try {
                    while (queuedBytes > QUEUE_BYTES && wanted) {
                        MergedFeed.this.notifyAll();
                        MergedFeed.this.wait(POLL_MILLIS);
                    }
                } catch (InterruptedException e) {
                    return false;
                }
            }
            return wanted;
        }

        /** A feed's first interface has the feed's place; any others are numbered after all of those. */
        private Numbered number(Origin origin) {
            int id = interfaces.isEmpty() ? place : taps.size() + extraInterfaces++;
            String own = origin.interfaceName();
            return new Numbered(
                    id,
                    new Origin(
                            origin.file(),
                            id,
                            own == null || own.equals(name) ? name : name + ":" + own,
                            origin.interfaceDescription(),
                            origin.bitsPerSecond(),
                            origin.interfaceComments(),
                            origin.captureComments()));
        }

        @Override
        public void accept(CustomBlock block) throws WriteFailure {
            Objects.requireNonNull(outlet).accept(block);
        }

        /** A sum of 0 is a count only if every feed counts. */
        @Override
        public void setDrops(long count) {
            synchronized (MergedFeed.this) {
                drops = OptionalLong.of(count);
                long sum = taps.stream().mapToLong(tap -> tap.drops.orElse(0)).sum();
                if (sum > 0 || taps.stream().allMatch(tap -> tap.drops.isPresent())) {
                    Objects.requireNonNull(outlet).setDrops(sum);
                }
            }
        }

        @Override
        public boolean hasPackets() {
            return !interfaces.isEmpty();
        }

        @Override
        public boolean isComplete() {
            return !wanted;
        }
    }
}
