package org.rdmascope.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.source.Frame;
import org.rdmascope.source.file.CaptureFormat;
import org.rdmascope.testing.Frames;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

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

    private static List<Row> rows(CaptureAnalysis analysis, String table, byte[] capture) throws IOException {
        List<Row> rows = new ArrayList<>();
        analysis.onTable(table, rows::add).run(new ByteArrayInputStream(capture));
        return rows;
    }

    private static byte[] bytesOf(String sample) throws IOException {
        return Files.readAllBytes(Samples.named(sample));
    }

    private static Summary summaryOf(String sample) throws IOException {
        List<Summary> summaries = new ArrayList<>();
        new CaptureAnalysis().onSummary(summaries::add).run(Samples.named(sample));
        assertThat(summaries).hasSize(1);
        return summaries.get(0);
    }

    @Test
    void aChainHasItsSteps() throws IOException {
        List<ChainRow> chains = new ArrayList<>();
        new CaptureAnalysis().onChain(chains::add).run(Samples.named("siw-fault-invalidated"));
        assertThat(chains)
                .filteredOn(chain -> chain.key() == 0xead80a00L)
                .first()
                .satisfies(chain -> {
                    assertThat(chain.invalidation()).isEqualTo("remote");
                    assertThat(chain.steps())
                            .extracting(
                                    step -> step.text("step").orElseThrow(),
                                    step -> step.text("evidence").orElseThrow())
                            .contains(tuple("register", "inferred"), tuple("invalidate", "seen"));
                });
    }

    @Test
    void roceOnAnotherPortIsFoundOnlyWhenItIsNamed() throws IOException {
        List<Frame> frames = Frames.of(Samples.named("rxe-depth-exceeded"));
        int destinationPort = 14 + 20 + 2;
        frames.forEach(frame -> ByteBuffer.wrap(frame.bytes).putShort(destinationPort, (short) 4792));
        byte[] moved = Frames.saved(frames, CaptureFormat.PCAP);
        assertThat(rows(new CaptureAnalysis(), "operations", moved)).isEmpty();
        assertThat(rows(new CaptureAnalysis().decodeAsRoce(4792), "operations", moved))
                .isNotEmpty()
                .isEqualTo(rows(new CaptureAnalysis(), "operations", bytesOf("rxe-depth-exceeded")));
    }

    @Test
    void decodeAsDecidesTheProtocolOfItsPortAlone() throws IOException {
        byte[] nvme = bytesOf("rxe-nvme");
        assertThat(rows(new CaptureAnalysis().decodeAs(4420, "none"), "io", nvme))
                .isEmpty();
        assertThat(rows(new CaptureAnalysis().decodeAs(0, "none"), "io", nvme)).isEmpty();
        assertThat(rows(new CaptureAnalysis().decodeAs(3260, "none"), "io", nvme))
                .isNotEmpty()
                .isEqualTo(rows(new CaptureAnalysis().decodeAs(4420, "nvme"), "io", nvme));
    }

    @Test
    void whatMakesNoSenseIsRefusedAtOnce() throws IOException {
        CaptureAnalysis analysis = new CaptureAnalysis();
        assertThatThrownBy(() -> analysis.onTable("packets", row -> {})).hasMessageContainingAll("no table", "chains");
        assertThatThrownBy(() -> analysis.decodeAs(1, "http")).hasMessage("no protocol http");
        assertThatThrownBy(() -> analysis.decodeAsRoce(65_536)).hasMessage("no port 65536");
        assertThatThrownBy(() -> analysis.linkSpeed(0)).hasMessage("no speed 0");
        Row row = rows(analysis, "connections", bytesOf("rxe-cm-reject")).get(0);
        assertThatThrownBy(() -> row.text("colour")).hasMessage("no key colour");
        assertThatThrownBy(() -> row.text("id")).hasMessage("id is NUMBER");
        assertThatThrownBy(() -> row.struct("negotiated")).hasMessage("negotiated is a list of STRUCT");
    }

    @Test
    void theLinksSpeedTurnsPausesIntoTime() throws IOException {
        byte[] capture = bytesOf("synthetic-congestion");
        assertThat(longestPause(new CaptureAnalysis().linkSpeed(10_000_000_000L), capture))
                .isGreaterThan(longestPause(new CaptureAnalysis().linkSpeed(400_000_000_000L), capture));
    }

    private static long longestPause(CaptureAnalysis analysis, byte[] capture) throws IOException {
        return rows(analysis, "flows", capture).stream()
                .flatMapToLong(flow -> flow.number("paused_ns").stream())
                .max()
                .orElseThrow();
    }

    @Test
    void coverageTellsWhatWasCheckedFromWhatCouldNotBe() throws IOException {
        Summary whole = summaryOf("siw-depth-lowered");
        Summary late = summaryOf("siw-mid-connection");
        assertThat(readDepth(whole)).isEqualTo(new Summary.Checked("depth", 1, Map.of()));
        assertThat(readDepth(late).checked()).isZero();
        assertThat(readDepth(late).unchecked().values()).containsExactly(late.connections());
        Summary both = whole.plus(late);
        assertThat(both.frames())
                .isEqualTo(Frames.of(Samples.named("siw-depth-lowered")).size() + late.frames());
        assertThat(readDepth(both))
                .isEqualTo(new Summary.Checked("depth", 1, readDepth(late).unchecked()));
    }

    private static Summary.Checked readDepth(Summary summary) {
        return summary.coverage().stream()
                .filter(area -> area.area().equals("depth"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aConsumerCancelsAndTheRunEndsAsIfTheCaptureDid() throws IOException {
        CaptureAnalysis analysis = new CaptureAnalysis();
        List<Summary> summaries = new ArrayList<>();
        List<ConnectionRow> connections = new ArrayList<>();
        analysis.onIo(row -> analysis.cancel()).onConnection(connections::add).onSummary(summaries::add);
        analysis.run(Samples.named("rxe-nvme"));
        assertThat(summaries.get(0).frames())
                .isBetween(1L, summaryOf("rxe-nvme").frames() / 2);
        assertThat(connections).isNotEmpty().allMatch(row -> row.state().equals("open"));
        analysis.run(Samples.named("rxe-nvme"));
        assertThat(summaries.get(1).frames()).isZero();
    }

    @Test
    @Timeout(60)
    void anotherThreadCancelsACaptureThatHasNoEnd() throws Exception {
        byte[] file = bytesOf("rxe-cm-reject");
        int fileHeader = 24;
        CountDownLatch reading = new CountDownLatch(1);
        InputStream endless = new InputStream() {
            private int at;

            @Override
            public int read() {
                if (at == file.length) {
                    at = fileHeader;
                    reading.countDown();
                }
                return file[at++] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                bytes[offset] = (byte) read();
                return 1;
            }
        };
        List<Summary> summaries = new ArrayList<>();
        CaptureAnalysis analysis = new CaptureAnalysis().onSummary(summaries::add);
        FutureTask<Boolean> run = new FutureTask<>(() -> {
            analysis.run(endless);
            return true;
        });
        new Thread(run).start();
        reading.await();
        analysis.cancel();
        assertThat(run.get()).isTrue();
        assertThat(summaries.get(0).frames()).isPositive();
    }

    @Test
    void aDamagedCaptureGivesItsRowsAndAFindingBeforeItThrows() throws IOException {
        byte[] whole = bytesOf("rxe-nvme");
        List<IoRow> commands = new ArrayList<>();
        List<FindingRow> findings = new ArrayList<>();
        CaptureAnalysis analysis = new CaptureAnalysis().onIo(commands::add).onFinding(findings::add);
        assertThatThrownBy(() -> analysis.run(new ByteArrayInputStream(whole, 0, whole.length / 2)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("cut short");
        assertThat(commands).isNotEmpty();
        assertThat(findings).extracting(FindingRow::id).contains("capture-damaged");
    }

    @Test
    void theFilesOfARingAreOneCapture(@TempDir Path folder) throws IOException {
        List<Frame> frames = Frames.of(Samples.named("rxe-nvme"));
        Path first = Files.write(
                folder.resolve("ring_00001_20260101000000.pcap"),
                Frames.saved(frames.subList(0, 50), CaptureFormat.PCAP));
        Path second = Files.write(
                folder.resolve("ring_00002_20260101000001.pcap"),
                Frames.saved(frames.subList(50, frames.size()), CaptureFormat.PCAP));
        List<Row> joined = new ArrayList<>();
        new CaptureAnalysis().onTable("io", joined::add).runAll(List.of(second, first));
        assertThat(joined).isEqualTo(rows(new CaptureAnalysis(), "io", bytesOf("rxe-nvme")));
    }

    @Test
    void everyValueSurvivesSerialisation() throws IOException, ClassNotFoundException {
        List<Object> values = new ArrayList<>();
        CaptureAnalysis untyped =
                new CaptureAnalysis().onSummary(summary -> values.addAll(List.of(summary, summary.coverage())));
        for (String table : CaptureAnalysis.tables()) {
            values.add(CaptureAnalysis.columns(table));
            untyped.onTable(table, values::add);
        }
        CaptureAnalysis typed = new CaptureAnalysis()
                .onConnection(values::add)
                .onOperation(values::add)
                .onChain(values::add)
                .onIo(values::add)
                .onFinding(values::add);
        for (String sample : List.of("rxe-nvme-errors", "siw-mid-connection", "synthetic-dc")) {
            untyped.run(Samples.named(sample));
            typed.run(Samples.named(sample));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(values);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            List<?> back = (List<?>) in.readObject();
            assertThat(back).isEqualTo(values);
            assertThat(back.stream().map(Object::getClass).toList())
                    .isEqualTo(values.stream().map(Object::getClass).toList());
        }
    }

    @Test
    void theVerdictAndEachConsequenceNameTheirCauseByItsNumber() throws IOException {
        Path capture = Samples.incident("rxe-iser-target-killed");
        Map<String, FindingRow> findings = new HashMap<>();
        List<VerdictRow> verdicts = new ArrayList<>();
        new CaptureAnalysis()
                .onFinding(row -> findings.put(row.id(), row))
                .onVerdict(verdicts::add)
                .run(capture);

        FindingRow cause = findings.get("target-disconnected");
        assertThat(verdicts)
                .extracting(VerdictRow::verdict, VerdictRow::finding, VerdictRow::errors, VerdictRow::warnings)
                .containsExactly(tuple("fault", OptionalLong.of(cause.number()), 2L, 1L));
        assertThat(verdicts.get(0).headline()).contains(cause.summary());
        assertThat(cause.causeNumber()).isEmpty();
        FindingRow effect = findings.get("connect-rejected");
        assertThat(effect.causeNumber()).hasValue(cause.number());
        assertThat(effect.hosts()).containsExactlyInAnyOrder("192.0.2.1", "192.0.2.2");
        List<Frame> frames = Trace.of(capture).frames();
        assertThat(effect.timeNanos()).hasValue(frames.get(844).time);
        assertThat(effect.lastTimeNanos()).hasValue(frames.get(847).time);
    }

    @Test
    void aCaptureWithNoPacketIsInconclusive() throws IOException {
        List<VerdictRow> verdicts = new ArrayList<>();
        new CaptureAnalysis().onVerdict(verdicts::add).run(new ByteArrayInputStream(new Trace().pcap()));
        assertThat(verdicts)
                .extracting(
                        VerdictRow::verdict,
                        VerdictRow::finding,
                        row -> row.reasons().size())
                .containsExactly(tuple("inconclusive", OptionalLong.empty(), 1));
    }
}
