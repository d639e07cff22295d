package org.rdmascope.source.live;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CounterNames;
import org.rdmascope.model.HostProcess;
import org.rdmascope.model.PortEvent;
import org.rdmascope.source.host.HostBlock;
import org.rdmascope.source.host.HostSnapshot;
import org.rdmascope.source.host.RdmaTool;

/**
 * Puts snapshots of the host among a capture's packets: at its start, now and then, and at its end. They are read on
 * threads of their own, and nobody waits for one without a limit.
 */
final class HostWatch {
    /** Between two readings: this long, unless a new connection calls for one sooner. */
    private static final long USUAL_REST = TimeUnit.SECONDS.toNanos(1);

    /** In any case this long, and this many times as long as the last one took. */
    private static final long SHORTEST_REST = TimeUnit.MILLISECONDS.toNanos(50);

    private static final int REST_PER_WORK = 10;

    /** A reading that shows no new or vanished resource and no new error is stored only for its counters, and this seldom. */
    private static final long STORE_UNCHANGED_EVERY = TimeUnit.SECONDS.toNanos(10);

    private static final long LAST_COUNTERS_MILLIS = 200;
    private static final Duration LAST_PATIENCE = Duration.ofSeconds(1);
    private static final long LAST_SNAPSHOT_MILLIS = 3000;

    private final HostReader reader;
    private final String filter;
    private final Intake intake;
    private final HeldStart start;
    private final Consumer<String> notices;
    private final Consumer<WriteFailure> failures;
    private final CountDownLatch ending = new CountDownLatch(1);
    private final CountDownLatch watched = new CountDownLatch(1);
    private final CountDownLatch done = new CountDownLatch(1);
    private volatile @Nullable RdmaTool tool;
    private volatile boolean isCapturing = true;
    private volatile boolean hasRdma = true;
    private volatile boolean isWanted;

    HostWatch(
            HostReader reader,
            String filter,
            Intake intake,
            HeldStart start,
            Consumer<String> notices,
            Consumer<WriteFailure> failures) {
        this.reader = reader;
        this.filter = filter;
        this.intake = intake;
        this.start = start;
        this.notices = notices;
        this.failures = failures;
    }

    void start() {
        Daemons.start("rdmascope-host", () -> guarded(this::watch, watched));
    }

    private interface Work {
        void run() throws WriteFailure, InterruptedException;
    }

    private void guarded(Work work, CountDownLatch afterwards) {
        try {
            try {
                work.run();
            } finally {
                start.release();
            }
        } catch (WriteFailure e) {
            failures.accept(e);
        } catch (InterruptedException | RuntimeException e) {
            notices.accept("the host is no longer read, for a bug in rdmascope: " + e);
        } finally {
            afterwards.countDown();
        }
    }

    private void watch() throws WriteFailure, InterruptedException {
        Set<Object> storedResources = null;
        long storedAt = 0;
        long work;
        do {
            isWanted = false;
            long began = System.nanoTime();
            RdmaTool own = reader.tool(HostReader.PATIENCE);
            tool = own;
            HostSnapshot snapshot = reader.complete(reader.counters(), capture(), own);
            if (snapshot.knowsNothing() && storedResources == null) {
                hasRdma = false;
                return;
            }
            // Most of the first reading is the loading of classes, which is no sign of a slow host.
            work = storedResources == null ? 0 : System.nanoTime() - began;
            Set<Object> resources = resources(snapshot);
            if (!resources.equals(storedResources) || began - storedAt > STORE_UNCHANGED_EVERY) {
                if (storedResources == null || ending.getCount() > 0) { // Ctrl-C ends a running rdma too.
                    snapshot.lacks().forEach(lack -> notices.accept("of this host, the capture lacks " + lack));
                }
                storedResources = resources;
                storedAt = began;
                intake.accept(HostBlock.of(snapshot));
            }
            start.release();
        } while (rest(work));
    }

    /** Returns whether the capture goes on. */
    private boolean rest(long work) throws InterruptedException {
        long began = System.nanoTime();
        boolean hasEnded = ending.await(Math.max(SHORTEST_REST, REST_PER_WORK * work), TimeUnit.NANOSECONDS);
        while (!hasEnded && !isWanted && System.nanoTime() - began < USUAL_REST) {
            hasEnded = ending.await(SHORTEST_REST, TimeUnit.NANOSECONDS);
        }
        return !hasEnded;
    }

    void readSoon() {
        isWanted = true;
    }

    private HostSnapshot.Capture capture() {
        return new HostSnapshot.Capture(isCapturing && !intake.isComplete(), filter);
    }

    /** What tells one reading from the next. PSNs, and the keys of the kernel's regions, change with every I/O. */
    private static Set<Object> resources(HostSnapshot snapshot) {
        record Connected(
                String device,
                int qp,
                @Nullable Integer peerQp,
                String state,
                HostProcess process,
                HostSnapshot.@Nullable Cm cm) {}
        record Counted(
                String port, String counter, @Nullable Long value) {}
        Set<Object> all = new HashSet<>();
        for (var qp : Objects.requireNonNullElse(snapshot.queuePairs(), List.<HostSnapshot.QueuePair>of())) {
            all.add(new Connected(qp.device(), qp.qp(), qp.peerQp(), qp.state(), qp.process(), qp.cm()));
        }
        for (var region : Objects.requireNonNullElse(snapshot.regions(), List.<HostSnapshot.Region>of())) {
            if (region.process().pid() != null) {
                all.add(region);
            }
        }
        for (HostSnapshot.Port port : snapshot.ports()) {
            port.counters().forEach((counter, value) -> {
                PortEvent event = CounterNames.event(counter);
                if (event != null && event.isFault()) {
                    all.add(new Counted(port.name(), counter, value));
                }
            });
        }
        return all;
    }

    /**
     * Begins the last snapshot. Call it before the feed is stopped, so that all that the counters count could be captured.
     *
     * @param feedRuns false if the feed has ended by itself
     */
    void beginLast(boolean feedRuns) throws InterruptedException {
        isCapturing = feedRuns;
        ending.countDown();
        CountDownLatch counted = new CountDownLatch(1);
        Daemons.start("rdmascope-host-last", () -> guarded(() -> readLast(counted), done));
        boolean unused = counted.await(LAST_COUNTERS_MILLIS, TimeUnit.MILLISECONDS);
        isCapturing = false;
    }

    private void readLast(CountDownLatch counted) throws WriteFailure, InterruptedException {
        HostReader.Counters counters = reader.counters();
        HostSnapshot.Capture capture = capture();
        counted.countDown();
        RdmaTool next = reader.tool(LAST_PATIENCE);
        if (!watched.await(LAST_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
            cancel();
            next.cancel();
            watched.await();
        }
        if (hasRdma) {
            tool = next;
            intake.accept(HostBlock.of(reader.complete(counters, capture, next)));
        }
    }

    void awaitLast() throws InterruptedException {
        boolean unused = done.await(LAST_SNAPSHOT_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Leaves no rdma running, and takes no more readings. */
    void cancel() {
        ending.countDown();
        RdmaTool current = tool;
        if (current != null) {
            current.cancel();
        }
    }
}
