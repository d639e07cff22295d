package org.rdmascope.output.check;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.Rules;
import org.rdmascope.model.Bus;
import org.rdmascope.model.CaptureResult;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.model.rule.Need;
import org.rdmascope.packet.filter.Expression;
import org.rdmascope.text.Words;

/** What a capture lacks, as far as that keeps it from deciding an expectation. */
final class BlindSpots {
    private CaptureResult.Defects defects = CaptureResult.EMPTY.defects();
    private final Set<Need> met = EnumSet.noneOf(Need.class);
    private final Map<Need, String> lacked = new EnumMap<>(Need.class);

    BlindSpots(Bus results) {
        results.on(ConnectionResult.class, this::connection)
                .on(CaptureResult.class, capture -> defects = capture.defects());
    }

    private void connection(ConnectionResult connection) {
        for (Need need : Need.values()) {
            String lack = need.lackedBy(connection);
            if (lack == null) {
                met.add(need);
            } else {
                lacked.putIfAbsent(need, lack);
            }
        }
    }

    /** Null if every packet is whole. */
    @Nullable
    String cut() {
        return defects.cutPackets() > 0 ? "packets are cut by the snap length" : null;
    }

    /** Null if the capture has whole packets, both directions and every set-up. */
    @Nullable
    String any() {
        if (defects.withoutSetup() > 0) {
            return "the capture lacks the set-up of " + Words.count(defects.withoutSetup(), "connection");
        }
        return defects.oneWay() > 0
                ? "the capture has only one direction of " + Words.count(defects.oneWay(), "connection")
                : cut();
    }

    /** Why one of the findings or rules that the filter seeks could be checked on no connection; null if all could. */
    @Nullable
    String unchecked(Expression filter) {
        return Stream.concat(
                        Rules.all().stream()
                                .flatMap(rule -> lacks(
                                        filter, rule.id(), rule.definition().needs())),
                        Stream.of(Breach.values()).flatMap(rule -> lacks(filter, rule.id(), rule.needs())))
                .findFirst()
                .orElse(null);
    }

    private Stream<String> lacks(Expression filter, String name, Set<Need> needs) {
        return lacked.keySet().stream()
                .filter(need -> filter.seeks(name) && needs.contains(need) && !met.contains(need))
                .map(need -> name + " could not be checked: " + lacked.get(need));
    }
}
