package org.rdmascope.browse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Rule;

/** Which finding explains which. A finding names the rule of its cause; this finds the finding itself. */
public final class Causes {
    /** Puts each cause above its consequences, and the group with the worst finding first. */
    public static final RowSelection.Ranking<Finding> ABOVE_CONSEQUENCES = log -> new Causes(log)::rank;

    private static final int MOST_LINKED = 10_000;
    private static final int DEEPEST = 8;

    private record Place(Rule rule, @Nullable Integer connection) {}

    private final List<Row<Finding>> consequences;
    private final Map<Place, Row<Finding>> causes = new HashMap<>();
    private final Map<Long, Severity> worstBelow = new HashMap<>();

    public Causes(RowLog<Finding> log) throws IOException {
        RowLog<Finding>.Reader reader = log.reader();
        consequences = reader.find(Extent.ALL, finding -> finding.causedBy() != null, MOST_LINKED);
        Set<Rule> cited = new HashSet<>();
        consequences.forEach(row -> cited.add(Objects.requireNonNull(row.value().causedBy())));
        if (!cited.isEmpty()) {
            for (Row<Finding> row : reader.find(Extent.ALL, finding -> cited.contains(finding.rule()), MOST_LINKED)) {
                causes.merge(new Place(row.value().rule(), row.value().connection()), row, Causes::worse);
                causes.merge(new Place(row.value().rule(), null), row, Causes::worse);
            }
        }
        for (Row<Finding> row : consequences) {
            lineage(row)
                    .forEach(above -> worstBelow.merge(
                            above.index(), row.value().severity(), (one, other) -> one.isAtLeast(other) ? one : other));
        }
    }

    private static Row<Finding> worse(Row<Finding> one, Row<Finding> other) {
        return one.value().severity().isAtLeast(other.value().severity()) ? one : other;
    }

    /** On the finding's own connection if the rule fired there. */
    public Optional<Row<Finding>> causeOf(Row<Finding> row) {
        Rule rule = row.value().causedBy();
        return rule == null
                ? Optional.empty()
                : Optional.ofNullable(causes.getOrDefault(
                                new Place(rule, row.value().connection()), causes.get(new Place(rule, null))))
                        .filter(cause -> cause.index() != row.index());
    }

    public List<Row<Finding>> consequencesOf(Row<Finding> row) {
        return consequences.stream()
                .filter(other -> causeOf(other)
                        .filter(cause -> cause.index() == row.index())
                        .isPresent())
                .toList();
    }

    /** From the first cause down to the finding itself. */
    public List<Row<Finding>> lineage(Row<Finding> row) {
        List<Row<Finding>> all = new ArrayList<>();
        for (Optional<Row<Finding>> next = Optional.of(row);
                next.isPresent() && all.size() < DEEPEST;
                next = causeOf(next.get())) {
            all.add(0, next.get());
        }
        return all;
    }

    private long[] rank(Row<Finding> row) {
        return lineage(row).stream()
                .flatMapToLong(each -> {
                    Severity own = each.value().severity();
                    Severity below = worstBelow.getOrDefault(each.index(), own);
                    Severity worst = below.isAtLeast(own) ? below : own;
                    return LongStream.of(
                            -List.of(Severity.values()).indexOf(worst),
                            each.value().firstFrame(),
                            each.index());
                })
                .toArray();
    }
}
