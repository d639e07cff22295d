package org.rdmascope.diagnosis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.model.path.FramePlace;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.text.Words;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Fields;

/** Folds the checks' claims into findings, ties each to its cause, and writes them onto their frames. */
public final class Findings {
    /** Past these, the variants of a rule fold together. */
    private static final int MAX_PER_CONNECTION = 64;

    private static final int MAX_SHARED = 4096;

    /** A symptom waits this long after its connection's end, since another connection may yet show the cause. */
    private static final long WAIT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private static final int MAX_WAITING = 1024;

    private record Waiting(Folded finding, long since) {}

    private final FrameNotes notes;
    private final Bus results;
    private final Function<List<Long>, List<FramePlace>> places;
    private final KnownCauses causes = new KnownCauses();
    private final Map<Integer, Map<String, Folded>> byConnection = new HashMap<>();
    private final Map<String, Folded> shared = new LinkedHashMap<>();
    private final Set<Rule> raised = new HashSet<>();
    private final Deque<Waiting> waiting = new ArrayDeque<>();

    Findings(Context context, Function<List<Long>, List<FramePlace>> places) {
        this.places = places;
        notes = context.notes();
        results = context.results();
    }

    public void raise(Claim claim) {
        Connection connection = claim.connection;
        Finding occurrence = claim.finding();
        Folded folded = connection == null || (claim.acrossConnections && claim.needs.isEmpty())
                ? fold(shared, MAX_SHARED, claim, occurrence)
                : fold(
                        byConnection.computeIfAbsent(connection.id, unused -> new LinkedHashMap<>()),
                        MAX_PER_CONNECTION,
                        claim,
                        occurrence);
        if (connection == null || claim.needs.isEmpty()) {
            announce(folded, occurrence, claim.frames);
        }
    }

    private static Folded fold(Map<String, Folded> table, int most, Claim claim, Finding finding) {
        String kind = claim.rule.name() + claim.severity + claim.needs;
        String key = table.size() >= most && !table.containsKey(kind + claim.variant) ? kind : kind + claim.variant;
        Folded known = table.get(key);
        if (known == null) {
            known = new Folded(claim, finding);
            table.put(key, known);
        } else {
            known.add(claim, finding);
        }
        return known;
    }

    private void announce(Folded folded, Finding occurrence, List<Long> frames) {
        causes.add(folded);
        raised.add(occurrence.rule());
        if (notes.isRecording()) {
            for (long frame : new TreeSet<>(frames)) {
                Dissection dissection = notes.at(frame);
                dissection.addText(Fields.RDMA_FINDING, occurrence.rule().id());
                dissection.addText(Fields.RDMA_FINDING_SEVERITY, Words.of(occurrence.severity()));
                dissection.addText(Fields.RDMA_FINDING_SUMMARY, occurrence.summary());
            }
        }
        if (!folded.announced) {
            folded.announced = true;
            results.publish(new Finding.Onset(folded.finding));
        }
    }

    void close(ConnectionResult connection) {
        Map<String, Folded> table = byConnection.remove(connection.id());
        for (Folded folded : table == null ? List.<Folded>of() : table.values()) {
            if (folded.first.needs.stream().anyMatch(need -> need.lackedBy(connection) != null)) {
                continue;
            }
            Finding finding = folded.finding;
            if (folded.first.acrossConnections) {
                announce(
                        fold(shared, MAX_SHARED, folded.first.during(folded.from, folded.to), finding),
                        finding,
                        finding.frames());
                continue;
            }
            if (!folded.announced) {
                announce(folded, finding, finding.frames());
            }
            if (finding.rule().definition().symptom() == null) {
                publish(folded);
            } else {
                waiting.add(new Waiting(folded, connection.last().time()));
            }
        }
        while (waiting.size() > MAX_WAITING) {
            publish(waiting.remove().finding());
        }
    }

    void tick(long now) {
        while (!waiting.isEmpty() && now - waiting.getFirst().since() > WAIT_NANOS) {
            publish(waiting.remove().finding());
        }
    }

    void finish() {
        waiting.forEach(held -> publish(held.finding()));
        waiting.clear();
        shared.values().forEach(this::publish);
        shared.clear();
    }

    private void publish(Folded folded) {
        // The cause that a check named may not have stood.
        Finding finding = raised.contains(folded.finding.causedBy()) ? folded.finding : folded.finding.causedBy(null);
        Folded cause = finding.causedBy() == null && folded.first.mayHaveCause ? causes.of(folded) : null;
        folded.cause = cause;
        results.publish(
                (cause == null ? finding : finding.causedBy(cause.first.rule)).at(places.apply(finding.frames())));
    }
}
