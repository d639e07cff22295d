package org.rdmascope.cli.metrics;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.BudgetUse;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.flow.FlowResult;
import org.rdmascope.output.stats.FlowSums;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.testing.RoceDialogue;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;
import org.rdmascope.text.Words;

class MetricsTest {
    private static final long MINUTE = 60 * Trace.SECOND;

    private Metrics metrics;
    private int queuePairs = 0x100;

    @BeforeEach
    void serve() throws IOException {
        metrics = Metrics.serve("0");
    }

    @AfterEach
    void stop() {
        metrics.close();
    }

    private Scrape scrape() {
        return Scrape.of(metrics.where());
    }

    private Engine engine(Bus results) {
        return new Engine(metrics.follow(Options.DEFAULT, results), results, null);
    }

    private void analyse(Trace trace, Bus results) {
        Engine engine = engine(results);
        trace.frames().forEach(engine::accept);
        engine.finish(OptionalLong.empty());
    }

    /** Its frames go straight to a new engine. */
    private Trace live() {
        return new Trace(engine(new Bus())::accept, 10_000);
    }

    /** Each number below 10,000 stands for another pair of hosts. */
    private RoceDialogue talk(Trace trace, int pair) {
        RoceDialogue dialogue = new RoceDialogue(trace, 1 + pair % 100, 101 + pair / 100, ++queuePairs, ++queuePairs)
                .connect(7471, 4, new byte[0], new byte[0]);
        dialogue.send(Side.ACTIVE, new byte[64]);
        return dialogue;
    }

    /** Lets the engine see that time has passed, with a frame that is no RDMA. */
    private static void pass(Trace trace, long nanos) {
        trace.pause(nanos);
        trace.add(1, new byte[60]);
    }

    static Stream<Path> samples() {
        return Stream.concat(Samples.all().stream(), Samples.compressed().stream());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theSeriesAgreeWithTheTables(Path sample) {
        FlowSums flows = new FlowSums(FlowSums.By.PAIR);
        List<ConnectionResult> connections = new ArrayList<>();
        List<CommandResult> commands = new ArrayList<>();
        analyse(
                Trace.of(sample),
                new Bus()
                        .on(FlowResult.class, flows::add)
                        .on(ConnectionResult.class, connections::add)
                        .on(CommandResult.class, commands::add));
        Scrape scrape = scrape();
        for (FlowResult flow : flows.results()) {
            String[] route = {"from=" + flow.id().from(), "to=" + flow.id().to()};
            assertThat(Stream.of("packets", "bytes", "resent_packets", "ce_marks", "cnps")
                            .map(name -> (long) scrape.sum(name + "_total", route)))
                    .containsExactly(
                            flow.counts().packets(),
                            flow.counts().bytes(),
                            flow.counts().resentPackets(),
                            flow.counts().marks(),
                            flow.counts().cnps());
            double paused = flow.pausedNanos() == null ? 0 : (double) flow.pausedNanos() / 1e9;
            assertThat(scrape.sum("paused_seconds_total", route)).isCloseTo(paused, within(0.01 * paused));
        }
        for (ConnectionResult one : connections) {
            long alike = connections.stream()
                    .filter(other -> other.state() == one.state()
                            && other.active().address().equals(one.active().address()))
                    .count();
            assertThat((long) scrape.sum(
                            "ended_connections_total",
                            "from=" + one.active().address(),
                            "state=" + Words.of(one.state())))
                    .isEqualTo(one.state() == ConnectionState.OPEN ? 0 : alike);
        }
        assertThat(scrape.sum("open_connections")).isZero();
        commands.removeIf(
                command -> command.awaitsEvent() || command.countedLatency().isEmpty());
        assertThat((long) scrape.sum("io_latency_seconds_count")).isEqualTo(commands.size());
        commands.removeIf(command -> command.purpose() != CommandPurpose.READ);
        if (!commands.isEmpty()) {
            String[] reads = {"from=" + commands.get(0).from(), "op=read"};
            long nanos = commands.stream()
                    .mapToLong(read -> read.countedLatency().getAsLong())
                    .sum();
            assertThat(scrape.sum("io_latency_seconds_sum", reads)).isCloseTo((double) nanos / 1e9, within(1e-6));
        }
    }

    @Test
    void onlyCommandsThatFailCountAsFailures() {
        analyse(Trace.sample("rxe-nvme"), new Bus());
        assertThat(scrape().sum("io_latency_seconds_count", "op=read")).isPositive();
        assertThat(scrape().sum("io_failures_total", "op=read")).isZero();
        analyse(Trace.sample("rxe-nvme-errors"), new Bus());
        assertThat(scrape().sum("io_failures_total", "op=read")).isPositive();
    }

    @Test
    void everyFindingStartsAtZeroSoThatItsFirstOccurrenceIsAnIncrease() {
        Scrape before = scrape();
        Rules.all()
                .forEach(rule -> assertThat(before.series())
                        .containsEntry("rdmascope_findings_total{id=\"" + rule.id() + "\",severity=\"error\"}", 0.0));
        Finding fault = Trace.sample("rxe-rnr-exhausted").analyse().findings.stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .findFirst()
                .orElseThrow();
        metrics.count(fault, 1);
        metrics.count(fault, 40);
        assertThat(scrape().sum("findings_total", "id=receiver-not-ready", "severity=error"))
                .isEqualTo(41);
        assertThat(scrape().series().keySet()).isEqualTo(before.series().keySet());
    }

    private static CaptureStatus status(long packets, OptionalLong drops) {
        return new CaptureStatus(true, packets, 100 * packets, drops, 7, Trace.SECOND / 2, 9, false);
    }

    @Test
    void aNewEngineCarriesTheCountersOnAndStartsTheGaugesOver() {
        Trace first = live();
        talk(first, 0);
        pass(first, 2 * Trace.SECOND);
        metrics.status(status(10, OptionalLong.of(1)));
        metrics.status(status(30, OptionalLong.of(2)));
        Scrape before = scrape();
        assertThat(before.sum("open_connections")).isOne();
        assertThat(before.sum("budget_used", "budget=connections")).isOne();
        assertThat(before.sum("budget_limit", "budget=connections")).isEqualTo(200_000);
        assertThat(before.sum("lag_seconds")).isEqualTo(0.5);
        assertThat(before.sum("packets_total")).isEqualTo(2);

        Trace second = live();
        assertThat(Stream.of("open_connections", "budget_used", "lag_seconds", "lag_packets")
                        .map(scrape()::sum))
                .containsOnly(0.0);
        talk(second, 0);
        pass(second, 2 * Trace.SECOND);
        metrics.status(status(5, OptionalLong.of(5)));
        assertThat(Stream.of("open_connections", "packets_total", "captured_packets_total", "dropped_packets_total")
                        .map(scrape()::sum))
                .containsExactly(1.0, 4.0, 35.0, 7.0);
    }

    @Test
    void dropsThatAreUnknownAreNotGivenAsNone() {
        metrics.status(status(10, OptionalLong.empty()));
        assertThat(scrape().text()).doesNotContain("dropped_packets");
        metrics.status(status(10, OptionalLong.of(0)));
        assertThat(scrape().series()).containsEntry("rdmascope_dropped_packets_total", 0.0);
    }

    @Test
    void aBudgetThatIsReachedIsCounted() {
        Bus results = new Bus();
        metrics.follow(Options.DEFAULT, results);
        results.publish(new BudgetUse("keys", 5L, 5, 3));
        results.publish(new BudgetUse("keys", 5L, 5, 4));
        assertThat(scrape().sum("budget_reached_total", "budget=keys")).isEqualTo(4);
    }

    @Test
    void pairsPastTheCeilingAreSummedUntilASilentOneGivesUpItsPlace() {
        Trace trace = live();
        List<RoceDialogue> crowd = new ArrayList<>();
        for (int pair = 0; pair < Routes.MAX_PAIRS + 10; pair++) {
            crowd.add(talk(trace, pair));
        }
        pass(trace, 14 * MINUTE);
        RoceDialogue latecomer = crowd.get(crowd.size() - 1);
        crowd.get(0).send(Side.ACTIVE, new byte[64]);
        latecomer.send(Side.ACTIVE, new byte[64]);
        pass(trace, 2 * MINUTE);
        Scrape full = scrape();
        assertThat(full.sum("host_pairs")).isEqualTo(Routes.MAX_PAIRS);
        assertThat(full.sum("open_connections", "from=other", "to=other")).isEqualTo(10);
        assertThat(full.sum("packets_total", "from=other")).isEqualTo(22);
        assertThat(full.sum("packets_total")).isEqualTo(2 * crowd.size() + 4);

        latecomer.send(Side.ACTIVE, new byte[64]);
        pass(trace, 2 * Trace.SECOND);
        Scrape later = scrape();
        String open = "rdmascope_open_connections{from=\"192.0.2.%d\",to=\"192.0.2.%d\"}";
        assertThat(full.series()).containsKey(open.formatted(2, 101)).doesNotContainKey(open.formatted(66, 103));
        assertThat(later.series())
                .hasSameSizeAs(full.series())
                .containsEntry(open.formatted(1, 101), 1.0)
                .doesNotContainKey(open.formatted(2, 101))
                .containsEntry(open.formatted(66, 103), 1.0);
        assertThat(later.sum("open_connections")).isEqualTo(crowd.size());

        crowd.forEach(RoceDialogue::disconnect);
        pass(trace, MINUTE);
        assertThat(scrape().series().entrySet())
                .filteredOn(series -> series.getKey().startsWith("rdmascope_open_connections"))
                .allMatch(series -> series.getValue() == 0);
    }

    @Test
    void theNumberOfSeriesStaysFlatThroughAMonthOfNewHosts() {
        Trace trace = live();
        List<Integer> sizes = new ArrayList<>();
        for (int pair = 0; pair < 3000; pair++) {
            talk(trace, pair).disconnect();
            pass(trace, 15 * MINUTE);
            if (pair % 500 == 499) {
                sizes.add(scrape().series().size());
            }
        }
        assertThat(sizes).containsOnly(sizes.get(0));
        assertThat(scrape().text()).doesNotContain("from=\"other\"");
    }

    @Test
    @Timeout(value = 50, unit = TimeUnit.SECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void scrapersThatNeverReadHoldUpNeitherTheEngineNorTheEnd() throws IOException {
        Trace trace = live();
        for (int pair = 0; pair < Routes.MAX_PAIRS; pair++) {
            talk(trace, pair);
        }
        pass(trace, 2 * Trace.SECOND);
        try (Socket deaf = new Socket();
                Socket mute = new Socket()) {
            deaf.setReceiveBufferSize(1024);
            deaf.connect(metrics.address());
            // So many answers fill the socket's buffers.
            deaf.getOutputStream()
                    .write("GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n"
                            .repeat(40)
                            .getBytes(US_ASCII));
            mute.connect(metrics.address());
            mute.getOutputStream().write("GET /met".getBytes(US_ASCII));
            assertThat(deaf.getInputStream().read()).isEqualTo('H');
            for (int round = 1; round <= 20; round++) {
                talk(trace, 0);
                pass(trace, 2 * Trace.SECOND);
                assertThat(scrape().sum("open_connections")).isEqualTo(Routes.MAX_PAIRS + round);
            }
            metrics.close();
        }
    }

    @Test
    void itListensOnLoopbackUnlessToldOtherwise() {
        assertThat(metrics.where()).matches("127\\.0\\.0\\.1:[1-9][0-9]*");
        assertThat(ListenAddress.parse("0.0.0.0:9794")).isEqualTo(new InetSocketAddress("0.0.0.0", 9794));
        InetSocketAddress six = ListenAddress.parse("[::1]:9794");
        assertThat(six.getAddress().getHostAddress()).isEqualTo("0:0:0:0:0:0:0:1");
        assertThat(six.getPort()).isEqualTo(9794);
        assertThat(ListenAddress.parse(ListenAddress.text(six))).isEqualTo(six);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "http", ":9794", "65536", "-1", "::1:9794", "127.0.0.1:", "127.0.0.1", "[::g]:9794"})
    void badTextIsWrongUsage(String text) {
        assertThatThrownBy(() -> Metrics.serve(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--metrics");
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(() -> Metrics.serve(metrics.where()))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("cannot serve metrics on " + metrics.where() + ": ");
    }
}
