package org.rdmascope.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.testing.Samples;

class CaptureAnalysisTest {
    @Test
    void theExampleInTheDocsCompilesAndRuns(@TempDir Path folder) throws Exception {
        String page = Files.readString(Samples.ROOT.resolve("docs/library.md"));
        int start = page.indexOf("```java\n") + 8;
        Path source =
                Files.writeString(folder.resolve("Example.java"), page.substring(start, page.indexOf("```", start)));
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString(),
                        Samples.named("rxe-depth-exceeded").toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
                .contains("warning read-depth-exceeded", "1: rocev2, peak OptionalInt[8]");
        assertThat(java.waitFor()).isZero();
    }

    @Test
    void rowsHoldWhatTheEndpointsLogged() throws IOException {
        List<ConnectionRow> connections = new ArrayList<>();
        List<OperationRow> operations = new ArrayList<>();
        List<IoRow> commands = new ArrayList<>();
        new CaptureAnalysis()
                .onConnection(connections::add)
                .onOperation(operations::add)
                .onIo(commands::add)
                .run(Samples.named("siw-iser-lio-parallel"));
        assertThat(connections)
                .extracting(
                        ConnectionRow::protocol,
                        ConnectionRow::state,
                        row -> row.passive().port(),
                        row -> row.passive().qp(),
                        row -> row.passive().agreedReads())
                .containsExactly(tuple(
                        Optional.of("iser"), "closed", OptionalInt.of(3260), OptionalInt.empty(), OptionalInt.of(128)));
        assertThat(operations)
                .filteredOn(row -> row.op().equals("read"))
                .hasSize(24)
                .allMatch(row -> row.from().equals("192.0.2.2") && row.address().isPresent());
        assertThat(commands)
                .hasSize(67)
                .allMatch(row -> row.status().isPresent() && row.latencyNanos().isPresent());
    }

    @Test
    void aConsumersExceptionReachesTheCaller() {
        RuntimeException stop = new IllegalStateException("enough");
        assertThatThrownBy(() -> new CaptureAnalysis()
                        .onOperation(row -> {
                            throw stop;
                        })
                        .run(Samples.named("rxe-psn-wrap")))
                .isSameAs(stop);
        assertThatThrownBy(() -> new CaptureAnalysis()
                        .onConnection(row -> {
                            throw stop;
                        })
                        .run(Samples.named("rxe-psn-wrap")))
                .isSameAs(stop);
    }
}
