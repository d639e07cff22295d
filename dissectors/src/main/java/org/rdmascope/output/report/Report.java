package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.rdmascope.analysis.ConnectionReport;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Coverage;
import org.rdmascope.engine.Results;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.output.stats.ConnectionGroups;
import org.rdmascope.output.stats.DcStatistics;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.output.stats.TimeSeries;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** Gathers what the text and HTML reports show: the worst findings, the most telling connections, and totals. */
public final class Report implements Results {
    private static final int MAX_FINDINGS = 100;
    private static final int MAX_CONNECTIONS = 50;
    private static final int MAX_DEPTH_PLOTS = 8;

    /** One reader's outstanding READs. {@code limit} is negative if unknown. */
    public record DepthPlot(Connection connection, Side reader, int limit, TimeSeries outstanding) {}

    private record Ranked(ConnectionReport report, boolean hasFault) {
        long bytes() {
            return report.connection().active.wireBytes + report.connection().passive.wireBytes;
        }
    }

    /** The least telling first. */
    private static final Comparator<Ranked> BY_INTEREST = (one, other) -> {
        if (one.hasFault() != other.hasFault()) {
            return Boolean.compare(one.hasFault(), other.hasFault());
        }
        return one.bytes() != other.bytes()
                ? Long.compare(one.bytes(), other.bytes())
                : Integer.compare(other.report().connection().id, one.report().connection().id);
    };

    private final String name;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Severity, Long> findingCounts = new EnumMap<>(Severity.class);
    private final PriorityQueue<Ranked> connections = new PriorityQueue<>(BY_INTEREST);
    private final Set<Integer> faulty = new HashSet<>();
    private final Map<Connection.State, Long> states = new EnumMap<>(Connection.State.class);
    private final Set<Transport> transports = EnumSet.noneOf(Transport.class);
    private final DcStatistics dc = new DcStatistics();
    private final IoStatistics io = new IoStatistics();
    private final ConnectionGroups groups = new ConnectionGroups();
    private final TimeSeries throughput = TimeSeries.rate();
    private final List<DepthPlot> depthPlots = new ArrayList<>();
    private CaptureFacts capture = new CaptureFacts();
    private Coverage coverage = new Coverage();
    private boolean finished;
    private Consumer<Finding> onsets = finding -> {};

    /** {@code name} says what was read, for the title. */
    public Report(String name) {
        this.name = name;
    }

    @Override
    public void operation(Operation operation) {
        throughput.record(operation.dataEndTime, Math.max(0, operation.length));
    }

    @Override
    public void command(Command command) {
        io.command(command);
    }

    @Override
    public void commandsOutstanding(Connection connection, long time, int count) {
        io.commandsOutstanding(connection, time, count);
    }

    @Override
    public void readsOutstanding(Connection connection, Side reader, long time, int count, int limit) {
        for (int i = 0; i < depthPlots.size(); i++) {
            DepthPlot plot = depthPlots.get(i);
            if (plot.connection() == connection && plot.reader() == reader) {
                plot.outstanding().record(time, count);
                return;
            }
        }
        if (depthPlots.size() < MAX_DEPTH_PLOTS) {
            DepthPlot plot = new DepthPlot(connection, reader, limit, TimeSeries.level());
            plot.outstanding().record(time, count);
            depthPlots.add(plot);
        }
    }

    /** For a live capture, whose user should not have to wait for the report to hear of a fault. */
    public void tellOnsetsTo(Consumer<Finding> listener) {
        onsets = listener;
    }

    @Override
    public void onset(Finding finding) {
        onsets.accept(finding);
        if (finding.severity() != Severity.INFO && faulty.size() < MAX_FINDINGS) {
            faulty.add(finding.connection());
        }
    }

    @Override
    public void finding(Finding finding) {
        findingCounts.merge(finding.severity(), 1L, Long::sum);
        findings.add(finding);
        if (findings.size() == 2 * MAX_FINDINGS) {
            keepWorstFindings();
        }
    }

    private void keepWorstFindings() {
        findings.sort(Finding.WORST_FIRST);
        findings.subList(Math.min(MAX_FINDINGS, findings.size()), findings.size())
                .clear();
    }

    @Override
    public void connection(ConnectionReport report) {
        Connection connection = report.connection();
        states.merge(connection.state, 1L, Long::sum);
        transports.add(connection.transport);
        io.connection(report);
        groups.add(report);
        if (connection.dc != null) {
            dc.add(connection, connection.dc);
        }
        connections.add(new Ranked(report, faulty.contains(connection.id)));
        if (connections.size() > MAX_CONNECTIONS) {
            connections.remove();
        }
    }

    @Override
    public void finished(CaptureFacts facts, Coverage checks) {
        capture = facts;
        coverage = checks;
        finished = true;
        keepWorstFindings();
    }

    /** False if the input could not even be opened. */
    public boolean isFinished() {
        return finished;
    }

    public String name() {
        return name;
    }

    public CaptureFacts capture() {
        return capture;
    }

    public Coverage coverage() {
        return coverage;
    }

    /** The worst first; {@link #count} says how many there were in all. */
    public List<Finding> findings() {
        return findings;
    }

    public long count(Severity severity) {
        return findingCounts.getOrDefault(severity, 0L);
    }

    public boolean hasFindingOfAtLeast(Severity severity) {
        return !findings.isEmpty() && findings.get(0).severity().isAtLeast(severity);
    }

    /** Those with a fault and then the busiest, in the order of their ids. */
    public List<ConnectionReport> connections(int most) {
        List<Ranked> ranked = new ArrayList<>(connections);
        ranked.sort(BY_INTEREST.reversed());
        List<ConnectionReport> chosen = new ArrayList<>();
        ranked.subList(0, Math.min(most, ranked.size())).forEach(entry -> chosen.add(entry.report()));
        chosen.sort(Comparator.comparingInt(report -> report.connection().id));
        return chosen;
    }

    public Map<Connection.State, Long> states() {
        return states;
    }

    public Set<Transport> transports() {
        return transports;
    }

    public IoStatistics io() {
        return io;
    }

    public ConnectionGroups groups() {
        return groups;
    }

    public DcStatistics dc() {
        return dc;
    }

    /** Payload bytes, counted when each message ends. */
    public TimeSeries throughput() {
        return throughput;
    }

    public List<DepthPlot> depthPlots() {
        return depthPlots;
    }
}
