package org.rdmascope.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.engine.Results;
import org.rdmascope.model.Finding;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;
import org.rdmascope.transport.event.Operation;

/** One analysis of one capture. Say which rows you want, then {@link #run}. Each row is handed over once it is complete. */
public final class CaptureAnalysis {
    private @Nullable Consumer<ConnectionRow> connections;
    private @Nullable Consumer<OperationRow> operations;
    private @Nullable Consumer<IoRow> commands;
    private @Nullable Consumer<FindingRow> findings;

    /** The engine takes an exception for a bug of its own and goes on, so a consumer's is carried past it in this. */
    private static final class ConsumerFailure extends UncheckedIOException {
        private static final long serialVersionUID = 1;
        final RuntimeException thrown;

        ConsumerFailure(RuntimeException thrown) {
            super(new IOException(thrown));
            this.thrown = thrown;
        }
    }

    public CaptureAnalysis onConnection(Consumer<ConnectionRow> consumer) {
        connections = consumer;
        return this;
    }

    public CaptureAnalysis onOperation(Consumer<OperationRow> consumer) {
        operations = consumer;
        return this;
    }

    public CaptureAnalysis onIo(Consumer<IoRow> consumer) {
        commands = consumer;
        return this;
    }

    public CaptureAnalysis onFinding(Consumer<FindingRow> consumer) {
        findings = consumer;
        return this;
    }

    /**
     * Reads the capture to its end, on this thread. An exception from a consumer ends the run and is thrown from here.
     *
     * @throws IOException with a message for the user; for a damaged file, after the rows of all that came before
     */
    public void run(Path capture) throws IOException {
        run(Captures.stream(capture));
    }

    /** Like {@link #run(Path)}; it closes the stream. */
    public void run(InputStream capture) throws IOException {
        try (capture;
                FrameSource source = Captures.open(capture)) {
            new Engine(Options.DEFAULT, new Rows(), null).run(source);
        } catch (ConsumerFailure e) {
            throw e.thrown;
        }
    }

    private static <R> void deliver(@Nullable Consumer<R> consumer, R row) {
        try {
            if (consumer != null) {
                consumer.accept(row);
            }
        } catch (RuntimeException e) {
            throw new ConsumerFailure(e);
        }
    }

    private final class Rows implements Results {
        @Override
        public void connection(ConnectionReport report) {
            deliver(connections, new ConnectionRow(report));
        }

        @Override
        public void operation(Operation operation) {
            deliver(operations, new OperationRow(operation));
        }

        @Override
        public void command(Command command) {
            deliver(commands, new IoRow(command));
        }

        @Override
        public void finding(Finding finding) {
            deliver(findings, new FindingRow(finding));
        }
    }
}
