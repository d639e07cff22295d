package org.rdmascope.output.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.rdmascope.model.Address;
import org.rdmascope.model.CauseTree;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Value;

/** Findings that a reader takes for one thing, such as the same silence on 40 connections. The first speaks for all. */
record LikeFindings(List<CauseTree> members) {
    /** A failed READ and a missing file have the same id, and each needs its own words. */
    static List<LikeFindings> byStory(List<CauseTree> trees) {
        return fold(
                trees,
                (one, other) -> isOfKind(one, other)
                        && (one.atFault() == null) == (other.atFault() == null)
                        && (one.variant().equals(other.variant()) || readAlike(one, other)));
    }

    /** For those that get a line and no more. */
    static List<LikeFindings> byId(List<CauseTree> trees) {
        return fold(trees, LikeFindings::isOfKind);
    }

    private static List<LikeFindings> fold(List<CauseTree> trees, BiPredicate<Finding, Finding> alike) {
        List<LikeFindings> folds = new ArrayList<>();
        for (CauseTree tree : trees) {
            folds.stream()
                    .filter(fold -> alike.test(fold.first(), tree.finding()))
                    .findFirst()
                    .ifPresentOrElse(
                            fold -> fold.members.add(tree),
                            () -> folds.add(new LikeFindings(new ArrayList<>(List.of(tree)))));
        }
        return folds;
    }

    private static boolean isOfKind(Finding one, Finding other) {
        return one.rule() == other.rule() && one.severity() == other.severity();
    }

    private static boolean readAlike(Finding one, Finding other) {
        return one.sentence().template().equals(other.sentence().template())
                && texts(one).equals(texts(other));
    }

    /** The names and statuses in its sentence, without the hosts and the numbers. */
    private static List<Value> texts(Finding finding) {
        return finding.sentence().values().stream()
                .filter(Value.Text.class::isInstance)
                .toList();
    }

    /** Each by itself, without its consequences. */
    static List<CauseTree> flat(Stream<Finding> findings) {
        return findings.map(finding -> new CauseTree(finding, List.of())).toList();
    }

    Finding first() {
        return members.get(0).finding();
    }

    /** With the counts, frames, hosts, times and costs of all. */
    Finding sum() {
        Finding sum = first();
        List<Integer> counted = new ArrayList<>();
        counted.add(sum.connection());
        for (CauseTree member : members.subList(1, members.size())) {
            Finding other = member.finding();
            sum = sum.plus(other, counted.contains(other.connection()) ? 0 : other.connections());
            counted.add(other.connection());
        }
        return sum;
    }

    /** Whether the first one's words hold for all, apart from the hosts and the numbers. */
    boolean isUniform() {
        return members.stream().map(CauseTree::finding).allMatch(other -> readAlike(first(), other));
    }

    List<Address> culprits() {
        return members.stream()
                .map(member -> member.finding().atFault())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** All that follows from them, each cause before its own consequences. */
    List<CauseTree> consequences() {
        return flat(members.stream().flatMap(member -> member.findings().skip(1)));
    }
}
