package org.rdmascope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rdmascope.cli.metrics.Metrics;
import org.rdmascope.cli.metrics.Scrape;
import org.rdmascope.engine.Engine;
import org.rdmascope.engine.Options;
import org.rdmascope.model.Bus;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.testing.Samples;
import org.rdmascope.testing.Trace;

/** The alert rules, the dashboard and the manual, against the real metrics and a real Prometheus. */
class MonitoringTest {
    private static final Path RULES =
            Samples.ROOT.resolve("packaging/monitoring/alerts.yml").toAbsolutePath();
    private static final Path DASHBOARD = RULES.resolveSibling("dashboard.json");
    private static final Path MANUAL = Samples.ROOT.resolve("docs/metrics.md");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private static Set<String> all(String pattern, Path file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }

    private static Set<String> metricsNamedIn(Path file) throws IOException {
        return all("\\b(rdmascope_\\w+?)(_bucket|_count|_sum)?\\b", file);
    }

    private static Scrape everyMetric() throws IOException {
        try (Metrics metrics = Metrics.serve("0")) {
            Bus results = new Bus();
            Engine engine = new Engine(metrics.follow(Options.DEFAULT, results), results, null);
            Trace.sample("rxe-nvme-errors").frames().forEach(engine::accept);
            engine.finish(OptionalLong.empty());
            metrics.status(new CaptureStatus(true, 1, 60, OptionalLong.of(0), 0, 0, 0, false));
            return Scrape.of(metrics.where());
        }
    }

    @Test
    void everyMetricThatIsNamedExistsAndTheManualNamesAll() throws IOException {
        Set<String> served = everyMetric().families();
        assertThat(metricsNamedIn(RULES)).isNotEmpty().isSubsetOf(served);
        assertThat(metricsNamedIn(DASHBOARD)).isNotEmpty().isSubsetOf(served);
        assertThat(metricsNamedIn(MANUAL)).containsExactlyInAnyOrderElementsOf(served);
        assertThat(all("\\| `(Rdma\\w+)` \\|", MANUAL))
                .containsExactlyInAnyOrderElementsOf(all("alert: (\\w+)", RULES));
    }

    @Test
    void promtoolPassesTheMetricsAndTheRules() throws IOException {
        Samples.needProgram("promtool");
        Path metrics =
                Files.writeString(folder.resolve("metrics"), everyMetric().text());
        assertThat(Namespaces.run("sh", "-c", "promtool check metrics <\"$0\"", metrics.toString()))
                .isBlank();
        Namespaces.run("promtool", "check", "rules", "--lint-fatal", RULES.toString());
        Namespaces.run(
                "promtool",
                "test",
                "rules",
                Samples.ROOT.resolve("testing/monitoring/alerts-test.yml").toString());
    }

    @Test
    void otherCommandsLoadNothingOfPrometheus() throws IOException {
        for (List<?> words : List.of(
                List.of("--help"),
                List.of("analyze", Samples.named("rxe-nvme")),
                List.of("watch", Samples.named("rxe-nvme")))) {
            try (Child child = new Child(folder, List.of(), List.of("-verbose:class"), words.toArray())) {
                List<String> loaded = child.end().lines();
                assertThat(loaded).anyMatch(line -> line.contains("org.rdmascope.cli.Main"));
                assertThat(loaded)
                        .filteredOn(line -> line.contains("io.prometheus") || line.contains("httpserver"))
                        .isEmpty();
            }
        }
    }

    @Test
    void prometheusScrapesARunUntilItsFirstFaultFiresAnAlert() throws Exception {
        Samples.needProgram("prometheus");
        try (Child watch = new Child(folder, List.of(), List.of(), "watch", "-i", "-", "--metrics", "0")) {
            watch.feed(Trace.pcapHeader(1));
            Pattern serving = Pattern.compile("serving metrics on (\\S+)\n");
            Matcher target = serving.matcher(
                    watch.await(run -> serving.matcher(run.err()).find())
                            .soFar()
                            .err());
            assertThat(target.find()).isTrue();
            try (Prometheus prometheus = new Prometheus(target.group(1))) {
                long end = feed(watch, "rxe-nvme", 0);
                prometheus.await("rate(rdmascope_io_latency_seconds_count[1m])");
                assertThat(prometheus.ask("ALERTS{alertname=~'Rdma(Error|Warning)'}"))
                        .isEmpty();

                feed(watch, "rxe-rnr-exhausted", end);
                JsonNode alert =
                        prometheus.await("ALERTS{alertname='RdmaError', alertstate='firing', id='receiver-not-ready'}");
                assertThat(alert.findValuesAsText("severity")).containsExactly("critical");
                prometheus.await("increase(rdmascope_findings_total{id='receiver-not-ready'}[1m]) > 0");

                for (String query : JSON.readTree(DASHBOARD.toFile()).findValuesAsText("expr")) {
                    String filled =
                            query.replace("$__rate_interval", "5m").replaceAll("\\$(instance|sender|receiver)", ".*");
                    // A pipe cannot say what was dropped.
                    if (query.contains("dropped_packets")) {
                        assertThat(prometheus.ask(filled)).isEmpty();
                    } else {
                        prometheus.await(filled);
                    }
                }
            }
            assertThat(watch.signal("TERM").status()).isZero();
        }
    }

    /** Sends the sample as if it began at this time, and then a frame that shows that a minute has passed. Returns that frame's time. */
    private static long feed(Child watch, String sample, long start) throws IOException {
        Trace trace = Trace.sample(sample);
        trace.pause(60 * Trace.SECOND);
        trace.add(1, new byte[60]);
        long shift = start == 0 ? 0 : start - trace.frames().get(0).time;
        for (var frame : trace.frames()) {
            frame.time += shift;
            watch.feed(Trace.pcapRecord(frame));
        }
        return trace.lastTime();
    }

    /** A server of the test's own on loopback, with the rules that we ship. */
    private final class Prometheus implements AutoCloseable {
        private final Path log = folder.resolve("prometheus.log");
        private final Process process;
        private final long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        private final String address;

        Prometheus(String target) throws IOException, InterruptedException {
            Path settings =
                    Files.writeString(folder.resolve("prometheus.yml"), """
                    global: {scrape_interval: 500ms, evaluation_interval: 500ms}
                    rule_files: ["%s"]
                    scrape_configs: [{job_name: rdmascope, static_configs: [{targets: ["%s"]}]}]
                    """.formatted(RULES.normalize(), target));
            process = new ProcessBuilder(
                            "prometheus",
                            "--config.file=" + settings,
                            "--storage.tsdb.path=" + folder.resolve("data"),
                            "--web.listen-address=127.0.0.1:0")
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            String listening = "Listening on\" address=(127\\.0\\.0\\.1:\\d+)\\s";
            while (!Files.readString(log).contains("ready to receive")
                    || all(listening, log).isEmpty()) {
                pause("its start");
            }
            address = all(listening, log).iterator().next();
        }

        JsonNode ask(String query) throws IOException {
            return JSON.readTree(
                            Scrape.get("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)))
                    .at("/data/result");
        }

        JsonNode await(String query) throws IOException, InterruptedException {
            JsonNode result = ask(query);
            for (; result.isEmpty(); result = ask(query)) {
                pause(query);
            }
            return result;
        }

        private void pause(String awaited) throws IOException, InterruptedException {
            if (process.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                close();
                throw new AssertionError(
                        "waited in vain for " + awaited + "; Prometheus said:\n" + Files.readString(log));
            }
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
