package org.rdmascope.output.compare;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.ChainResult;
import org.rdmascope.model.CommandResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Finding;
import org.rdmascope.model.ReadUsage;
import org.rdmascope.model.Setup;
import org.rdmascope.model.Side;
import org.rdmascope.model.Verdict;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.output.stats.IoStatistics;
import org.rdmascope.output.table.ConnectionWords;
import org.rdmascope.text.Words;

/** What is compared of one capture. Connections are pooled, since nothing pairs them across two captures. */
public final class Profile {
    private static final int MAX_TERMS = 512;
    private static final int MAX_VALUES = 8;

    /** Findings about different commands or statuses stay apart. */
    record Kind(Rule rule, String name) {
        static Kind of(Finding finding) {
            String what = finding.sentence().facts().stream()
                    .filter(fact -> fact.name().equals("command") || fact.name().equals("status"))
                    .map(fact -> fact.value().words())
                    .collect(Collectors.joining(", "));
            return new Kind(finding.rule(), finding.rule().id() + (what.isEmpty() ? "" : " (" + what + ")"));
        }
    }

    record Term(Topic topic, String name) {}

    /** A rule's occurrences, and the first of its worst findings. */
    record Raised(Finding worst, long count) {}

    /** Each value, with the first frame of a connection that has it. */
    final Map<Term, NavigableMap<String, Long>> terms = new LinkedHashMap<>();

    final Map<Kind, Raised> findings = new LinkedHashMap<>();

    /** By sender and kind. */
    final Map<String, Long> operations = new TreeMap<>();

    /** The most READs seen outstanding, by reader. */
    final Map<String, Integer> readPeaks = new TreeMap<>();

    final IoStatistics io = new IoStatistics();
    long connections;

    @Nullable
    Long firstFailed;

    @Nullable
    Long firstIncomplete;

    private Verdict verdict = Verdict.UNKNOWN;

    /** The first frame of the connection that is being noted. */
    private long noting;

    private boolean finished;
    private CaptureResult capture = CaptureResult.EMPTY;

    public CaptureResult capture() {
        return capture;
    }

    public Verdict verdict() {
        return verdict;
    }

    public boolean isFinished() {
        return finished;
    }

    public void watch(Bus results) {
        io.watch(results);
        results.on(Finding.class, this::finding)
                .on(ConnectionResult.class, this::connection)
                .on(CommandResult.class, this::command)
                .on(Verdict.class, last -> verdict = last)
                .on(CaptureResult.class, whole -> {
                    capture = whole;
                    finished = true;
                });
    }

    private void command(CommandResult command) {
        if (firstFailed == null && command.hasFailed()) {
            firstFailed = command.sent().frame();
        }
        if (firstIncomplete == null && command.completed() == null && !command.awaitsEvent()) {
            firstIncomplete = command.sent().frame();
        }
    }

    private void finding(Finding finding) {
        Kind kind = Kind.of(finding);
        findings.merge(
                findings.size() < MAX_TERMS || findings.containsKey(kind)
                        ? kind
                        : new Kind(finding.rule(), finding.rule().id()),
                new Raised(finding, finding.count()),
                (one, other) -> new Raised(
                        Finding.WORST_FIRST.compare(one.worst(), other.worst()) <= 0 ? one.worst() : other.worst(),
                        one.count() + other.count()));
    }

    private void connection(ConnectionResult connection) {

        connections++;
        noting = connection.first().frame();
        ConnectionResult.UpperProtocol choice = connection.protocol();
        note(Topic.CAPTURE, "transport", connection.transport().title() + " " + connection.service());
        note(Topic.CAPTURE, "protocol", choice == null ? "none recognised" : choice.title());
        note(Topic.CAPTURE, "state at the end", Words.of(connection.state()));
        note(Topic.CAPTURE, "set-up", connection.setup() == Setup.INFERRED ? "not captured" : "captured");
        if (connection.setup() != Setup.INFERRED) {
            note(
                    Topic.DEPTHS,
                    "read depth outcome",
                    connection.negotiation().outcome().words());
            if (connection.passive().port() != null) {
                note(Topic.SETUP, "port", Integer.toString(connection.passive().port()));
            }
        }
        if (connection.rejection() != null) {
            note(Topic.SETUP, "refused", connection.rejection().reason());
        }
        // Without a set-up, which side counts as active is chance; the protocol knows better.
        Side client = choice != null && connection.setup() == Setup.INFERRED ? choice.initiator() : Side.ACTIVE;
        side(connection, client, "client");
        side(connection, client.peer(), "server");
        for (Fact fact : connection.facts()) {
            if (fact.topic() != Fact.Topic.GROUP) {
                note(fact.topic() == Fact.Topic.LOGIN ? Topic.LOGIN : Topic.PRIVATE_DATA, fact.name(), fact.value());
            }
        }
    }

    private void side(ConnectionResult connection, Side side, String who) {
        ConnectionResult.End end = connection.end(side);
        if (end.offer() != null) {
            String message = side == Side.ACTIVE ? "request" : "reply";
            ConnectionWords.terms(end.offer())
                    .forEach(term -> note(Topic.SETUP, message + " " + term.name(), term.value()));
            if (connection.protocol() == null) {
                String bytes = end.offer().privateData();
                note(Topic.PRIVATE_DATA, message, bytes.isEmpty() ? "none" : bytes);
            }
        }
        if (connection.protocol() == null && connection.rejectionData() != null) {
            note(Topic.PRIVATE_DATA, "rejection", connection.rejectionData());
        }
        for (int dscp = 0; dscp < Long.SIZE; dscp++) {
            if ((end.dscps() >>> dscp & 1) != 0) {
                note(Topic.SETUP, who + " DSCP", Integer.toString(dscp));
            }
        }
        if (end.ecnCapable() != null) {
            note(Topic.SETUP, who + " ECN", end.ecnCapable() ? "capable" : "not capable");
        }
        ReadUsage reads = connection.reads().of(side);
        if (reads.limit().agreed() >= 0) {
            note(
                    Topic.DEPTHS,
                    who + " READs agreed",
                    Integer.toString(reads.limit().agreed()));
        }
        if (reads.peak() > 0) {
            readPeaks.merge(who, reads.peak(), Math::max);
        }
        connection
                .totals()
                .operations()
                .of(side)
                .forEach((kind, traffic) ->
                        operations.merge(who + " " + kind.word().toUpperCase(Locale.ROOT), traffic.count(), Long::sum));
        connection.totals().keys().forEach((role, keys) -> {
            if (role == ChainResult.Role.ADVERTISED && keys.remotelyInvalidated() > 0) {
                note(Topic.OPERATIONS, "advertised keys invalidated", "remotely");
            }
            if (role == ChainResult.Role.ADVERTISED && keys.locallyInvalidated() > 0) {
                note(Topic.OPERATIONS, "advertised keys invalidated", "locally");
            }
        });
    }

    /** Keeps the least values, so that the order of the connections does not matter. */
    private void note(Topic topic, String name, String value) {
        Term term = new Term(topic, name);
        if (!value.isEmpty() && (terms.size() < MAX_TERMS || terms.containsKey(term))) {
            NavigableMap<String, Long> values = terms.computeIfAbsent(
                    term,
                    unused -> new TreeMap<>(
                            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())));
            values.merge(value, noting, Math::min);
            if (values.size() > MAX_VALUES + 1) {
                values.pollLastEntry();
            }
        }
    }

    /** Every value that a connection had for it; null if none had any. */
    @Nullable
    String valuesOf(Term term) {
        NavigableMap<String, Long> values = terms.get(term);
        return values == null
                ? null
                : values.keySet().stream().limit(MAX_VALUES).collect(Collectors.joining(" | "))
                        + (values.size() > MAX_VALUES ? " | and more" : "");
    }

    /** Where the first connection starts that has a value which the other capture lacks; null if none has. */
    @Nullable
    Long frameOf(Term term, Profile other) {
        Map<String, Long> theirs = other.terms.getOrDefault(term, Collections.emptyNavigableMap());
        return terms.getOrDefault(term, Collections.emptyNavigableMap()).entrySet().stream()
                .filter(value -> !theirs.containsKey(value.getKey()))
                .map(Map.Entry::getValue)
                .min(Long::compare)
                .orElse(null);
    }
}
