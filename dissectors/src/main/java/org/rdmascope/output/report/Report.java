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
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.ConnectionState;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Levels;
import org.rdmascope.model.SessionResult;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Side;
import org.rdmascope.model.Transport;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.path.PathHop;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.stats.ConnectionGroups;
import org.rdmascope.output.stats.DcStatistics;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.output.stats.Ladders;
import org.rdmascope.output.stats.TimeSeries;
import org.rdmascope.output.stats.TrafficSummary;

/** Gathers what the text and HTML reports show: the worst findings, the most telling connections, and totals. */
public final class Report {
    private static final int MAX_FINDINGS = 100;
    private static final int MAX_CONNECTIONS = 50;
    private static final int MAX_SESSIONS = 20;
    private static final int MAX_HOPS = 200;
    private static final int MAX_DEPTH_PLOTS = 8;

    /** One reader's outstanding READs. {@code limit} is negative if unknown. */
    public record DepthPlot(int connection, Side reader, Address host, int limit, TimeSeries outstanding) {}

    private record Ranked(ConnectionResult connection, boolean hasFault, long bytes) {}

    /** The least telling first. */
    private static final Comparator<Ranked> BY_INTEREST = (one, other) -> {
        if (one.hasFault() != other.hasFault()) {
            return Boolean.compare(one.hasFault(), other.hasFault());
        }
        return one.bytes() != other.bytes()
                ? Long.compare(one.bytes(), other.bytes())
                : Integer.compare(other.connection().id(), one.connection().id());
    };

    private final String name;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Severity, Long> findingCounts = new EnumMap<>(Severity.class);
    private final PriorityQueue<Ranked> connections = new PriorityQueue<>(BY_INTEREST);
    private final Set<Integer> faulty = new HashSet<>();
    private final Map<ConnectionState, Long> states = new EnumMap<>(ConnectionState.class);
    private final Set<Transport> transports = EnumSet.noneOf(Transport.class);
    private final List<SessionResult> sessions = new ArrayList<>();
    private final List<PathHop> hops = new ArrayList<>();
    private final Ladders ladders = new Ladders();
    private final TrafficSummary traffic = new TrafficSummary();
    private final DcStatistics dc = new DcStatistics();
    private final IoStatistics io = new IoStatistics();
    private final ConnectionGroups groups = new ConnectionGroups();
    private final TimeSeries throughput = TimeSeries.rate();
    private final List<DepthPlot> depthPlots = new ArrayList<>();
    private CaptureResult capture = CaptureResult.EMPTY;
    private Verdict verdict = Verdict.UNKNOWN;
    private boolean finished;

    /** {@code name} says what was read, for the title. */
    public Report(String name) {
        this.name = name;
    }

    public void watch(Bus results) {
        io.watch(results);
        traffic.watch(results);
        results.on(Finding.Onset.class, onset -> onset(onset.finding()))
                .on(Finding.class, this::finding)
                .on(SessionResult.class, session -> {
                    if (session.isEventful() && sessions.size() < MAX_SESSIONS) {
                        sessions.add(session);
                    }
                })
                .on(PathHop.class, hop -> {
                    if (hops.size() < (hop.hasFault() ? 2 : 1) * MAX_HOPS) {
                        hops.add(hop);
                    }
                })
                .on(ConnectionResult.class, this::connection)
                .on(Verdict.class, told -> verdict = told)
                .on(CaptureResult.class, this::finished);
    }

    /** For the plots of a page, which cost time for each message. */
    public void watchLevels(Bus results) {
        results.on(Levels.Moved.class, moved -> throughput.record(moved.time(), Byte.SIZE * moved.bytes()))
                .on(Levels.Reads.class, this::reads);
    }

    private void reads(Levels.Reads reads) {
        for (int i = 0; i < depthPlots.size(); i++) {
            DepthPlot plot = depthPlots.get(i);
            if (plot.connection() == reads.connection() && plot.reader() == reads.reader()) {
                plot.outstanding().record(reads.at().time(), reads.count());
                return;
            }
        }
        if (depthPlots.size() < MAX_DEPTH_PLOTS) {
            depthPlots.add(
                    new DepthPlot(reads.connection(), reads.reader(), reads.host(), reads.limit(), TimeSeries.level()));
            reads(reads);
        }
    }

    private void onset(Finding finding) {

        if (finding.severity() != Severity.INFO && finding.connection() != null && faulty.size() < MAX_FINDINGS) {
            faulty.add(finding.connection());
        }
    }

    private void finding(Finding finding) {
        findingCounts.merge(finding.severity(), 1L, Long::sum);
        findings.add(finding);
        if (findings.size() >= 3 * MAX_FINDINGS) {
            keepWorstFindings();
        }
    }

    private void keepWorstFindings() {
        findings.sort(Finding.WORST_FIRST);
        // Hundreds of one kind must not crowd out the only one of another.
        Set<Rule> kinds = new HashSet<>();
        List<Finding> kept = new ArrayList<>();
        for (Finding finding : findings) {
            if (kinds.add(finding.rule()) || kept.size() < MAX_FINDINGS) {
                kept.add(finding);
            }
        }
        findings.clear();
        findings.addAll(kept);
    }

    private void connection(ConnectionResult connection) {
        states.merge(connection.state(), 1L, Long::sum);
        transports.add(connection.transport());
        groups.add(connection);
        if (connection.dc() != null) {
            dc.add(connection, connection.dc());
        }
        Ranked ranked = new Ranked(
                connection,
                faulty.contains(connection.id()),
                connection.active().bytes() + connection.passive().bytes());
        if (connections.size() < MAX_CONNECTIONS || BY_INTEREST.compare(ranked, connections.element()) > 0) {
            connections.add(ranked);
        }
        if (connections.size() > MAX_CONNECTIONS) {
            connections.remove();
        }
    }

    private void finished(CaptureResult result) {
        capture = result;
        finished = true;
        keepWorstFindings();
        Finding leading = verdict.finding();
        if (leading != null && findings.stream().noneMatch(verdict::leadsWith)) {
            findings.add(leading);
        }
    }

    /** False if the input could not even be opened. */
    public boolean isFinished() {
        return finished;
    }

    public String name() {
        return name;
    }

    public CaptureResult capture() {
        return capture;
    }

    /** The worst first. */
    public List<Finding> findings() {
        return findings;
    }

    /** The same findings, each cause above its consequences. */
    public List<CauseTree> causes() {
        return CauseTree.of(findings);
    }

    /** Whether no finding was dropped for lack of room. */
    boolean hasAll() {
        return findings.size()
                >= findingCounts.values().stream().mapToLong(Long::longValue).sum();
    }

    public Verdict verdict() {
        return verdict;
    }

    /** Those with a fault and then the busiest, in the order of their ids. */
    public List<ConnectionResult> connections(int most) {
        List<Ranked> ranked = new ArrayList<>(connections);
        ranked.sort(BY_INTEREST.reversed());
        List<ConnectionResult> chosen = new ArrayList<>();
        ranked.subList(0, Math.min(most, ranked.size())).forEach(entry -> chosen.add(entry.connection()));
        chosen.sort(Comparator.comparingInt(ConnectionResult::id));
        return chosen;
    }

    /** Null if it is not among those that were kept. */
    @Nullable
    ConnectionResult connection(int id) {
        return connections.stream()
                .map(Ranked::connection)
                .filter(connection -> connection.id() == id)
                .findFirst()
                .orElse(null);
    }

    public Map<ConnectionState, Long> states() {
        return states;
    }

    public Set<Transport> transports() {
        return transports;
    }

    /** The first of those in which more happened than a login and a logout. */
    public List<SessionResult> sessions() {
        return sessions;
    }

    /** Empty unless several taps saw the same packets. */
    public List<PathHop> hops() {
        return hops;
    }

    /** It costs time for each packet, so it stays empty unless it is told to watch. */
    public Ladders ladders() {
        return ladders;
    }

    public TrafficSummary traffic() {
        return traffic;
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

    /** Bits of payload, counted when each message ends. */
    public TimeSeries throughput() {
        return throughput;
    }

    public List<DepthPlot> depthPlots() {
        return depthPlots;
    }
}
