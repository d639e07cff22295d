package org.rdmascope.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A finding, with those that follow from it. */
public record CauseTree(Finding finding, List<CauseTree> consequences) {
    /** The most harmful first. A finding whose cause is not in the list stands by itself. */
    public static List<CauseTree> of(List<Finding> findings) {
        Map<Long, CauseTree> byNumber = new LinkedHashMap<>();
        findings.stream()
                .sorted(Finding.WORST_FIRST)
                .forEach(finding -> byNumber.put(finding.number(), new CauseTree(finding, new ArrayList<>())));
        List<CauseTree> roots = new ArrayList<>();
        for (CauseTree tree : byNumber.values()) {
            Finding.Cause cause = tree.finding.cause();
            CauseTree above = cause == null ? null : byNumber.get(cause.number());
            (above == null ? roots : above.consequences).add(tree);
        }
        roots.sort(
                Comparator.comparing(CauseTree::harm).reversed().thenComparingLong(tree -> tree.finding.firstFrame()));
        return roots;
    }

    /** Its own, and then all that follow from it. */
    public Stream<Finding> findings() {
        return Stream.concat(Stream.of(finding), consequences.stream().flatMap(CauseTree::findings));
    }

    public Harm harm() {
        return findings().map(Harm::of).reduce(Harm::with).orElseThrow();
    }
}
