package org.rdmascope.cli.metrics;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.engine.Options;
import org.rdmascope.model.BudgetUse;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.flow.FlowOptions;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.source.live.CaptureStatus;
import org.rdmascope.text.Words;

/**
 * Serves the results of one engine after another to Prometheus. Call it on the engine's thread. A scrape copies the values
 * on a thread of its own before it sends them, so no scraper can hold up the engine.
 */
public final class Metrics implements Closeable {
    private static final long INTERVAL_NANOS = 1_000_000_000;

    /** Held, since a logger that is collected forgets its level. */
    private static final Logger SERVER_LOG = Logger.getLogger(HTTPServer.class.getPackageName());

    public enum Missed {
        /** Not printed, since the reader was slow. */
        LINES,
        /** Captures that could not be written. */
        SAVES
    }

    private final Families families = new Families();
    private final Counter findings =
            families.counter("findings_total", "Occurrences of each finding.", "id", "severity");
    private final Counter missed = families.counter(
            "missed_total", "Lines that were not printed, and captures that could not be saved.", "what");
    private final HostMetrics hosts = new HostMetrics(families);
    private final OwnMetrics own = new OwnMetrics(families);
    private final HTTPServer server;
    private final InetSocketAddress address;

    private Metrics(InetSocketAddress wanted) throws IOException {
        // Prometheus sees no increase in a series that first appears with 1, and the first fault must fire an alert.
        for (Rule rule : Rules.all()) {
            for (Severity severity : Severity.values()) {
                findings.initLabelValues(rule.id(), Words.of(severity));
            }
        }
        for (Missed what : Missed.values()) {
            missed.initLabelValues(Words.of(what));
        }
        // It would print a stack trace for each scraper that hangs up. The scraper reports its own failures.
        SERVER_LOG.setLevel(Level.OFF);
        server = HTTPServer.builder()
                .inetAddress(wanted.getAddress())
                .port(wanted.getPort())
                .registry(families.registry())
                .buildAndStart();
        address = new InetSocketAddress(wanted.getAddress(), server.getPort());
    }

    /** Takes {@code [ADDRESS:]PORT}. Without an address it listens on loopback, and with port 0 on any free one. */
    public static Metrics serve(String addressAndPort) throws IOException {
        InetSocketAddress wanted = ListenAddress.parse(addressAndPort);
        try {
            return new Metrics(wanted);
        } catch (SocketException e) {
            throw new IOException("cannot serve metrics on " + ListenAddress.text(wanted) + ": " + e.getMessage(), e);
        }
    }

    public InetSocketAddress address() {
        return address;
    }

    /** Its address as ADDRESS:PORT, in the form that {@link #serve} and Prometheus take. */
    public String where() {
        return ListenAddress.text(address);
    }

    /** Subscribes to a new engine's results, and returns the options that it needs. Counters carry on, and gauges start over. */
    public Options follow(Options options, Bus results) {
        hosts.follow(results);
        own.startOver();
        results.on(BudgetUse.class, own::budget);
        FlowOptions flows = options.flows();
        return flows.intervalNanos() > 0 ? options : options.with(new FlowOptions(flows.linkSpeed(), INTERVAL_NANOS));
    }

    /** The finding began or recurred, with this many occurrences that are not counted yet. */
    public void count(Finding finding, long occurrences) {
        findings.labelValues(finding.rule().id(), Words.of(finding.severity())).inc(occurrences);
    }

    /** Its counts are those since the last {@link #follow}. */
    public void status(CaptureStatus status) {
        own.status(status);
    }

    public void capturing(boolean capturing) {
        own.capturing(capturing);
    }

    public void missed(Missed what, long count) {
        missed.labelValues(Words.of(what)).inc(count);
    }

    @Override
    public void close() {
        server.close();
    }
}
