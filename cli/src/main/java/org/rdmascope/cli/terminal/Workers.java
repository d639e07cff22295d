package org.rdmascope.cli.terminal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Does jobs on other threads, a few ahead of their giver, who gets their results back in order. One worker does them one
 * after the other, and with none the giver does each at once. What a job throws is thrown in place of its result.
 */
public final class Workers<T> implements AutoCloseable {
    private static final int MOST_THREADS = 16;

    private final Consumer<T> results;
    private final int mostPending;
    private final @Nullable ThreadPoolExecutor pool;
    private final Deque<CompletableFuture<T>> pending = new ArrayDeque<>();

    public Workers(int count, Consumer<T> results) {
        this.results = results;
        int threads = Math.min(count, MOST_THREADS);
        mostPending = 2 * threads + 2;
        pool = threads == 0
                ? null
                : new ThreadPoolExecutor(
                        threads, threads, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Workers::daemon);
        if (pool != null) {
            pool.allowCoreThreadTimeOut(true);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "rdmascope writer");
        thread.setDaemon(true);
        return thread;
    }

    public void give(Supplier<T> job) {
        if (pool == null) {
            results.accept(job.get());
            return;
        }
        pending.add(CompletableFuture.supplyAsync(job, pool));
        while (pending.size() > mostPending
                || (!pending.isEmpty() && pending.element().isDone())) {
            takeOldest();
        }
    }

    /** Takes every result so far, and then does this job on the giver's thread, so that a short run starts no other. */
    public void finishWith(Supplier<T> job) {
        while (!pending.isEmpty()) {
            takeOldest();
        }
        results.accept(job.get());
    }

    private void takeOldest() {
        try {
            results.accept(pending.remove().join());
        } catch (CompletionException e) {
            close();
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Waits for the jobs that were given, and drops their results. */
    @Override
    public void close() {
        while (!pending.isEmpty()) {
            pending.remove().exceptionally(failure -> null).join();
        }
    }
}
