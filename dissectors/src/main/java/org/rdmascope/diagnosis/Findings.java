package org.rdmascope.diagnosis;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Finding;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.text.Words;
import org.rdmascope.transport.Context;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Fields;

/** Folds the checks' claims into findings, and writes them onto their frames. */
public final class Findings {
    /** Past these, the variants of a rule fold together. */
    private static final int MAX_PER_CONNECTION = 64;

    private static final int MAX_SHARED = 4096;

    private static final class Entry {
        final Claim first;
        Finding finding;

        @Nullable
        Connection latest;

        boolean announced;

        Entry(Claim first, Finding finding) {
            this.first = first;
            this.finding = finding;
            latest = first.connection;
        }
    }

    private final FrameNotes notes;
    private final Bus results;
    private final Map<Integer, Map<String, Entry>> byConnection = new HashMap<>();
    private final Map<String, Entry> shared = new LinkedHashMap<>();

    Findings(Context context) {
        notes = context.notes();
        results = context.results();
    }

    public void raise(Claim claim) {
        Connection connection = claim.connection;
        if (connection == null || (claim.acrossConnections && claim.needs.isEmpty())) {
            announce(fold(shared, MAX_SHARED, claim, claim.finding()), claim.frames);
            return;
        }
        Entry entry = fold(
                byConnection.computeIfAbsent(connection.id, unused -> new LinkedHashMap<>()),
                MAX_PER_CONNECTION,
                claim,
                claim.finding());
        if (claim.needs.isEmpty()) {
            announce(entry, claim.frames);
        }
    }

    private static Entry fold(Map<String, Entry> table, int most, Claim claim, Finding finding) {
        String kind = claim.rule.name() + claim.severity + claim.needs;
        String key = table.size() >= most && !table.containsKey(kind + claim.variant) ? kind : kind + claim.variant;
        Entry entry = table.get(key);
        if (entry == null) {
            entry = new Entry(claim, finding);
            table.put(key, entry);
        } else {
            entry.finding = entry.finding.plus(finding, entry.latest == claim.connection ? 0 : 1);
            entry.latest = claim.connection;
        }
        return entry;
    }

    private void announce(Entry entry, List<Long> frames) {
        Finding finding = entry.finding;
        if (notes.isRecording()) {
            for (long frame : new TreeSet<>(frames)) {
                Dissection dissection = notes.at(frame);
                dissection.addText(Fields.RDMA_FINDING, finding.rule().id());
                dissection.addText(Fields.RDMA_FINDING_SEVERITY, Words.of(finding.severity()));
                dissection.addText(Fields.RDMA_FINDING_SUMMARY, finding.summary());
            }
        }
        if (!entry.announced) {
            entry.announced = true;
            results.publish(new Finding.Onset(finding));
        }
    }

    void close(ConnectionResult connection) {
        Map<String, Entry> table = byConnection.remove(connection.id());
        for (Entry entry : table == null ? List.<Entry>of() : table.values()) {
            if (entry.first.needs.stream().anyMatch(need -> need.lackedBy(connection) != null)) {
                continue;
            }
            if (entry.first.acrossConnections) {
                announce(fold(shared, MAX_SHARED, entry.first, entry.finding), entry.finding.frames());
                continue;
            }
            if (!entry.announced) {
                announce(entry, entry.finding.frames());
            }
            results.publish(entry.finding);
        }
    }

    void finish() {
        shared.values().forEach(entry -> results.publish(entry.finding));
        shared.clear();
    }
}
