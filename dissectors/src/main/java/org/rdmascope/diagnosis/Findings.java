package org.rdmascope.diagnosis;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.rdmascope.model.Cost;
import org.rdmascope.model.Finding;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Fields;

/** Folds the rules' claims into findings, and writes them onto their frames. */
public final class Findings {
    private static final int MAX_FRAMES = 12;

    /** Past these, the variants of a rule fold together. */
    private static final int MAX_PER_CONNECTION = 64;

    private static final int MAX_SHARED = 4096;

    private static final class Entry {
        final Claim first;
        final String summary;
        final TreeSet<Long> frames = new TreeSet<>();
        long count;
        Cost cost = Cost.NONE;

        Entry(Claim first) {
            this.first = first;
            summary = first.summary.get();
        }

        void add(Claim claim) {
            count += claim.count;
            cost = cost.plus(claim.cost);
            for (Long frame : claim.frames) {
                frames.add(frame);
                if (frames.size() > MAX_FRAMES) {
                    frames.remove(frames.lower(frames.last()));
                }
            }
        }

        Finding finding() {
            int connection = first.connection == null ? 0 : first.connection.id;
            return new Finding(
                    first.rule,
                    first.severity,
                    connection,
                    count,
                    List.copyOf(frames),
                    summary,
                    cost,
                    first.applicationError);
        }
    }

    private final FrameNotes notes;
    private final FindingListener listener;
    private final Map<Integer, Map<String, Entry>> byConnection = new HashMap<>();
    private final Map<String, Entry> shared = new LinkedHashMap<>();

    Findings(FrameNotes notes, FindingListener listener) {
        this.notes = notes;
        this.listener = listener;
    }

    public void raise(Claim claim) {
        Connection connection = claim.connection;
        boolean isShared = connection == null || claim.acrossConnections;
        Map<String, Entry> table = connection == null || isShared
                ? shared
                : byConnection.computeIfAbsent(connection.id, unused -> new LinkedHashMap<>());
        String kind = claim.rule.name() + claim.severity + claim.needs;
        String key = kind + claim.variant;
        if (table.size() >= (isShared ? MAX_SHARED : MAX_PER_CONNECTION) && !table.containsKey(key)) {
            key = kind;
        }
        Entry entry = table.get(key);
        boolean isNew = entry == null;
        if (entry == null) {
            entry = new Entry(claim);
            table.put(key, entry);
        }
        entry.add(claim);
        if (claim.needs == Claim.Needs.NOTHING) {
            mark(claim.frames, entry);
            if (isNew) {
                listener.onset(entry.finding());
            }
        }
    }

    private void mark(Collection<Long> frames, Entry entry) {
        if (!notes.isRecording()) {
            return;
        }
        for (long frame : new TreeSet<>(frames)) {
            Dissection dissection = notes.at(frame);
            dissection.addText(Fields.RDMA_FINDING, entry.first.rule.id());
            dissection.addText(Fields.RDMA_FINDING_SEVERITY, Words.of(entry.first.severity));
            dissection.addText(Fields.RDMA_FINDING_SUMMARY, entry.summary);
        }
    }

    void close(Connection connection) {
        Map<String, Entry> table = byConnection.remove(connection.id);
        if (table == null) {
            return;
        }
        for (Entry entry : table.values()) {
            Claim.Needs needs = entry.first.needs;
            if (needs != Claim.Needs.NOTHING) {
                if (!(needs == Claim.Needs.NO_GAPS ? connection.isUnbroken() : connection.isComplete())) {
                    continue;
                }
                mark(entry.frames, entry);
                listener.onset(entry.finding());
            }
            listener.finding(entry.finding());
        }
    }

    void finish() {
        shared.values().forEach(entry -> listener.finding(entry.finding()));
        shared.clear();
    }
}
