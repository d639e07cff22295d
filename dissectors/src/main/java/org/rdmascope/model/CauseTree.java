package org.rdmascope.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rdmascope.model.rule.Rule;

/** A finding, with those that follow from it. */
@SuppressWarnings("ReferenceEquality") // Equal findings may be two rows.
public record CauseTree(Finding finding, List<CauseTree> consequences) {
    /** The worst first, counting what follows from each. A finding whose cause is not in the list stands by itself. */
    public static List<CauseTree> of(List<Finding> findings) {
        Map<Rule, List<CauseTree>> byRule = new HashMap<>();
        List<CauseTree> all = findings.stream()
                .sorted(Finding.WORST_FIRST)
                .map(finding -> new CauseTree(finding, new ArrayList<>()))
                .toList();
        all.forEach(tree -> byRule.computeIfAbsent(tree.finding.rule(), unused -> new ArrayList<>())
                .add(tree));
        List<CauseTree> roots = new ArrayList<>();
        for (CauseTree tree : all) {
            byRule.getOrDefault(tree.finding.causedBy(), List.of()).stream()
                    .filter(cause -> tree.findings().noneMatch(below -> below == cause.finding))
                    .max(Comparator.comparingInt(cause -> tree.kinship(cause.finding)))
                    .map(CauseTree::consequences)
                    .orElse(roots)
                    .add(tree);
        }
        roots.sort(Comparator.comparing(CauseTree::worst).reversed());
        return roots;
    }

    /** Among causes of one rule, that on the same connection is meant, or else one that names the same hosts. */
    private int kinship(Finding cause) {
        if (cause.connection() != null && cause.connection().equals(finding.connection())) {
            return Integer.MAX_VALUE;
        }
        return (int) cause.hosts().stream().filter(finding.hosts()::contains).count();
    }

    /** Its own, and then all that follow from it. */
    public Stream<Finding> findings() {
        return Stream.concat(Stream.of(finding), consequences.stream().flatMap(CauseTree::findings));
    }

    public Severity worst() {
        return findings().map(Finding::severity).max(Comparator.naturalOrder()).orElseThrow();
    }
}
