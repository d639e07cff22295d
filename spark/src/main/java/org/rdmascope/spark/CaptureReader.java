package org.rdmascope.spark;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.rdmascope.engine.Engine;

/**
 * One task. The engine pushes rows and Spark pulls them, so the engine has a thread of its own, which waits whenever it is
 * a few batches ahead.
 */
final class CaptureReader implements PartitionReader<InternalRow> {
    private static final int BATCH_ROWS = 512;
    private static final int BATCHES = 4;

    /** How soon a failure of the engine's thread is noticed. */
    private static final long POLL_MILLIS = 100;

    /** An empty one is the last. */
    private final BlockingQueue<List<InternalRow>> batches = new ArrayBlockingQueue<>(BATCHES);

    private final FutureTask<Boolean> analysis;
    private Iterator<InternalRow> batch = Collections.emptyIterator();
    private @Nullable InternalRow current;
    private boolean ended;

    CaptureReader(Request request, StructType wanted, CaptureFiles files) {
        analysis = new FutureTask<>(() -> {
            Producer producer = new Producer(files, request.engineOptions().otherRocePorts());
            request.rows().make(wanted, request.engineOptions(), producer);
            producer.finish();
            return true;
        });
        Thread thread = new Thread(analysis, "rdmascope " + files.name());
        thread.setDaemon(true);
        thread.start();
    }

    private final class Producer implements RowMaker.Pass {
        private final CaptureFiles files;
        private final Set<Integer> rocePorts;
        private List<InternalRow> filling = new ArrayList<>();

        Producer(CaptureFiles files, Set<Integer> rocePorts) {
            this.rocePorts = rocePorts;
            this.files = files;
        }

        @Override
        public String capture() {
            return files.name();
        }

        @Override
        public void run(Engine engine) throws IOException {
            files.run(engine, rocePorts);
        }

        @Override
        public void emit(InternalRow row) {
            filling.add(row);
            if (filling.size() == BATCH_ROWS) {
                handOver();
            }
        }

        void finish() {
            if (!filling.isEmpty()) {
                handOver();
            }
            handOver();
        }

        private void handOver() {
            try {
                batches.put(filling);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("Spark wants no more rows");
            }
            filling = new ArrayList<>();
        }
    }

    @Override
    public boolean next() throws IOException {
        while (!batch.hasNext() && !ended) {
            List<InternalRow> rows = nextBatch();
            ended = rows.isEmpty();
            batch = rows.iterator();
        }
        current = ended ? null : batch.next();
        return !ended;
    }

    private List<InternalRow> nextBatch() throws IOException {
        try {
            while (true) {
                List<InternalRow> rows = batches.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (rows != null) {
                    return rows;
                }
                if (analysis.isDone()) {
                    analysis.get();
                }
                TaskContext task = TaskContext.get();
                if (task != null && task.isInterrupted()) {
                    throw new InterruptedIOException("the task was killed");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the task was killed");
        } catch (ExecutionException e) {
            throw new IOException(e.getMessage(), e.getCause());
        }
    }

    @Override
    public InternalRow get() {
        return Objects.requireNonNull(current);
    }

    @Override
    public void close() {
        analysis.cancel(true);
    }
}
