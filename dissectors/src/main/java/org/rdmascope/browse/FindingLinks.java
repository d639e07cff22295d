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
import org.rdmascope.model.Finding;
import org.rdmascope.model.Harm;
import org.rdmascope.model.Severity;

/** The rows of the findings that explain others, and of those that they explain. */
public final class FindingLinks {
    /** Puts each cause above its consequences, and the group that did most harm first. */
    public static final RowSelection.Ranking<Finding> ABOVE_CONSEQUENCES = log -> new FindingLinks(log)::rank;

    private static final int MOST_LINKED = 10_000;
    private static final int DEEPEST = 8;

    private final List<Row<Finding>> consequences;
    private final Map<Long, Row<Finding>> causes = new HashMap<>();
    private final Map<Long, Harm> harmBelow = new HashMap<>();

    public FindingLinks(RowLog<Finding> log) throws IOException {
        RowLog<Finding>.Reader reader = log.reader();
        consequences = reader.find(Extent.ALL, finding -> finding.causedBy() != null, MOST_LINKED);
        Set<Long> cited = new HashSet<>();
        consequences.forEach(
                row -> cited.add(Objects.requireNonNull(row.value().cause()).number()));
        if (!cited.isEmpty()) {
            reader.find(Extent.ALL, finding -> cited.contains(finding.number()), MOST_LINKED)
                    .forEach(row -> causes.put(row.value().number(), row));
        }
        for (Row<Finding> row : consequences) {
            lineage(row).forEach(above -> harmBelow.merge(above.index(), Harm.of(row.value()), Harm::with));
        }
    }

    public Optional<Row<Finding>> causeOf(Row<Finding> row) {
        return Optional.ofNullable(row.value().cause()).map(cause -> causes.get(cause.number()));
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
                    Harm own = Harm.of(each.value());
                    Harm harm = own.with(harmBelow.getOrDefault(each.index(), own));
                    return LongStream.of(
                            -List.of(Severity.values()).indexOf(harm.severity()),
                            -harm.nanos(),
                            each.value().firstFrame(),
                            each.index());
                })
                .toArray();
    }
}
