package org.rdmascope.browse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandOutcome;
import org.rdmascope.model.Moment;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.output.table.RowWriter;
import org.rdmascope.source.Frame;
import org.rdmascope.source.FrameSource;
import org.rdmascope.source.file.Captures;
import org.rdmascope.store.Scratch;
import org.rdmascope.testing.Dialogue;
import org.rdmascope.testing.IserMessages;
import org.rdmascope.testing.Samples;

/** A live capture's views show what is open, and looking changes nothing. */
class GlanceTest {
    private static final long SECOND = 1_000_000_000L;

    @TempDir
    Path folder;

    static Stream<Path> captures() throws IOException {
        try (Stream<Path> incidents = Files.list(Samples.ROOT.resolve("testing/captures/incidents"))) {
            return Stream.concat(
                    Samples.all().stream(),
                    incidents.filter(file -> file.toString().endsWith(".pcap.zst")).sorted().toList().stream());
        }
    }

    /** Gives the engine so many frames, with a glance after every {@code stride} of them. */
    private final class Run implements Closeable {
        final Recorder recorder;
        final Engine engine;
        Moment glanced = Moment.NONE;
        long time;

        Run(Path capture, long frames, long stride) throws IOException {
            Bus results = new Bus();
            recorder = new Recorder("capture", new Scratch(folder), results);
            engine = new Engine(Options.DEFAULT, results, null);
            engine.onOpened(recorder.connections::opened);
            try (FrameSource source = Captures.open(capture)) {
                Frame frame = new Frame();
                for (long count = 1; count <= frames && source.next(frame); count++) {
                    engine.accept(frame);
                    time = frame.time;
                    if (count % stride == 0) {
                        glance();
                    }
                }
            }
        }

        void glance() {
            recorder.drain();
            glanced = engine.glance(glanced, recorder.everything);
        }

        void idle(long seconds) {
            for (long i = 0; i < seconds; i++) {
                time += SECOND;
                engine.idle(time);
                glance();
            }
        }

        Run finish() {
            engine.watchedUntil(time);
            engine.finish(OptionalLong.empty());
            return this;
        }

        List<List<String>> tables() throws IOException {
            List<List<String>> all = new ArrayList<>();
            for (RowLog<?> log : List.of(
                    recorder.findings.rows,
                    recorder.connections.rows,
                    recorder.operations,
                    recorder.chains,
                    recorder.io,
                    recorder.flows,
                    recorder.sessions)) {
                all.add(lines(log));
            }
            return all;
        }

        @Override
        public void close() throws IOException {
            recorder.close();
        }
    }

    private static <R> List<String> lines(RowLog<R> log) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowSelection.all(log).export(RowWriter.Format.JSON, out);
        return out.toString(StandardCharsets.UTF_8).lines().sorted().toList();
    }

    private static <R> List<R> rows(RowLog<R> log) throws IOException {
        return log.reader().find(Extent.ALL, any -> true, Integer.MAX_VALUE).stream()
                .map(Row::value)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("captures")
    void eachRowEndsAsItDoesUnwatched(Path capture) throws IOException {
        try (Run watched = new Run(capture, 1500, 3).finish();
                Run unwatched = new Run(capture, 1500, Long.MAX_VALUE).finish()) {
            assertThat(watched.tables()).isEqualTo(unwatched.tables());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rxe-nvme, 400",
        "siw-iser-lio-parallel, 150",
        "rxe-srp, 200",
        "siw-nfs4, 150",
        "rxe-iser-lio-no-remote-invalidate, 200"
    })
    void connectionsThatStayOpenHaveAllTheirRows(String sample, long frames) throws IOException {
        try (Run run = new Run(Samples.named(sample), frames, 50)) {
            run.idle(2);
            List<Integer> sizes = run.tables().stream().skip(1).map(List::size).toList();
            List<Long> keys =
                    rows(run.recorder.chains).stream().map(ChainResult::key).toList();
            List<String> flows = lines(run.recorder.flows);
            assertThat(sizes).doesNotContain(0);
            assertThat(rows(run.recorder.sessions)).anyMatch(session -> session.state() == SessionResult.State.UP);
            assertThat(rows(run.recorder.connections.rows)).allMatch(connection -> connection.protocol() != null);
            run.finish();
            assertThat(run.tables().stream().skip(1).map(List::size).toList()).isEqualTo(sizes);
            assertThat(rows(run.recorder.chains)).extracting(ChainResult::key).isEqualTo(keys);
            assertThat(flows).hasSameSizeAs(lines(run.recorder.flows));
        }
    }

    @Test
    void aHungCommandShowsItsWaitAndAQuietLinkWritesLittle() throws IOException {
        Dialogue link = Dialogue.over(Transport.ROCEV2)
                .connect(IserMessages.PORT, 4, IserMessages.privateData(true), IserMessages.privateData(true));
        link.send(Side.ACTIVE, IserMessages.write(1, 0x1100, 0x8000, 3072, 0));
        try (Run run = new Run(Files.write(folder.resolve("hang.pcap"), link.trace.pcap()), Long.MAX_VALUE, 1)) {
            run.idle(3600);
            assertThat(rows(run.recorder.io)).singleElement().satisfies(command -> {
                assertThat(command.outcome()).isEqualTo(CommandOutcome.OPEN);
                assertThat(command.ended().time() - command.sent().time()).isBetween(3500 * SECOND, 3601 * SECOND);
            });
            assertThat(rows(run.recorder.findings.rows)).anyMatch(finding -> finding.severity() != Severity.INFO);
            assertThat(run.recorder.io.version()
                            + run.recorder.sessions.version()
                            + run.recorder.flows.version()
                            + run.recorder.connections.rows.version())
                    .isLessThan(400);
        }
    }
}
