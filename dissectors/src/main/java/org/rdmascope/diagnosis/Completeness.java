package org.rdmascope.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.analysis.Closed;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.Coverage;
import org.rdmascope.model.Service;
import org.rdmascope.model.Setup;
import org.rdmascope.model.rule.Area;
import org.rdmascope.model.rule.Need;
import org.rdmascope.model.rule.Rule;
import org.rdmascope.text.Words;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Gap;

/** Counts what the capture lacks, and which areas of rules had what they need. */
final class Completeness implements Check {
    private final List<Sum> sums = new ArrayList<>();
    private final CaptureFacts capture;
    private long withoutSetup;
    private long withGaps;
    private long oneWay;
    private long unknownProtocols;
    private long knownProtocols;
    private long missedPackets;
    private long missedBytes;

    /** How many connections one area's rules could judge, and why not the others. */
    private static final class Sum {
        final Area area;
        final List<Need> needs;
        final Map<String, Long> unchecked = new HashMap<>();
        long checked;

        Sum(Area area, Set<Need> needs) {
            this.area = area;
            this.needs = List.copyOf(needs);
        }

        void count(ConnectionResult connection, boolean isSampled) {
            String lack = isSampled && area != Area.CONGESTION ? "sampling hides it" : null;
            for (int i = 0; i < needs.size() && lack == null; i++) {
                lack = needs.get(i).lackedBy(connection);
            }
            if (lack == null) {
                checked++;
            } else {
                unchecked.merge(lack, 1L, Long::sum);
            }
        }
    }

    Completeness(CaptureFacts capture) {
        this.capture = capture;
        Map<Area, Set<Need>> needs = new EnumMap<>(Area.class);
        for (Rule rule : Rules.all()) {
            needs.computeIfAbsent(rule.area(), unused -> EnumSet.noneOf(Need.class))
                    .addAll(rule.definition().needs());
        }
        needs.forEach((area, wanted) -> sums.add(new Sum(area, wanted)));
    }

    @Override
    public void watch(Bus events) {
        events.on(Gap.class, this::gap).on(Closed.class, this::closed);
    }

    private void gap(Gap gap) {
        if (gap.cause() == Gap.Cause.ACKNOWLEDGED
                && !capture.leavesOut(gap.place().since())) {
            boolean bytes = gap.connection().transport.isByteStream();
            missedBytes += bytes ? gap.amount() : 0;
            missedPackets += bytes ? 0 : gap.amount();
        }
    }

    private void closed(Closed closed) {
        Connection connection = closed.connection();
        withoutSetup += (connection.setup == Setup.INFERRED
                        ? connection.service != Service.UD
                        : !connection.requests().any())
                ? 1
                : 0;
        if (connection.active.packets + connection.passive.packets > 0) {
            boolean isKnown = closed.result().protocolName() != null;
            knownProtocols += isKnown ? 1 : 0;
            unknownProtocols += isKnown ? 0 : 1;
        }
        withGaps += connection.hasGaps ? 1 : 0;
        oneWay += connection.onlySender() != null ? 1 : 0;
        boolean isSampled = connection.sampling() > 1;
        for (Sum sum : sums) {
            if (sum.area.concerns(closed.result())) {
                sum.count(closed.result(), isSampled);
            }
        }
    }

    CaptureResult result() {
        Map<Area, Coverage.Check> checks = new TreeMap<>();
        for (Sum sum : sums) {
            if (sum.checked > 0 || !sum.unchecked.isEmpty()) {
                checks.put(
                        sum.area,
                        new Coverage.Check(sum.checked, Collections.unmodifiableMap(new TreeMap<>(sum.unchecked))));
            }
        }
        return new CaptureResult(
                capture.frames,
                capture.bytes,
                capture.rdmaFrames,
                capture.firstTime,
                capture.lastTime,
                capture.connections,
                capture.drops.isPresent() ? capture.drops.getAsLong() : null,
                new CaptureResult.Defects(
                        withoutSetup, withGaps, oneWay, capture.cut.count(), missedPackets, missedBytes),
                new Coverage(Collections.unmodifiableMap(checks)));
    }

    /** What lay beyond the checks, however whole the capture is in time. */
    List<String> unchecked() {
        if (capture.isExcerpt()) {
            return List.of(Excerpts.UNCHECKED);
        }
        if (oneWay > 0) {
            return List.of("the answers were not checked on " + Words.count(oneWay, "connection")
                    + " of which the capture holds one direction");
        }
        if (capture.cut.any()) {
            return List.of("packets are cut to " + Words.count(capture.longestCut, "byte")
                    + ", so the set-ups and the program's own errors were checked only that far");
        }
        return unknownProtocols == 0
                ? List.of()
                : List.of("the program's protocol is not known"
                        + (knownProtocols == 0 ? "" : " on " + Words.count(unknownProtocols, "connection"))
                        + ", so its own errors were not checked");
    }

    /** Why too little was seen to call the capture clean; null if enough was. */
    static @Nullable String lack(CaptureResult capture) {
        if (capture.connections() == 0) {
            return "no RDMA connection to judge";
        }
        if (2 * capture.defects().oneWay() >= capture.connections()) {
            return "the capture lacks the answers, in which most faults show";
        }
        long missed = capture.defects().missedPackets() + Objects.requireNonNullElse(capture.drops(), 0L);
        return missed > capture.rdmaFrames() || capture.defects().missedBytes() > capture.bytes()
                ? "the capture missed most of the packets"
                : null;
    }
}
