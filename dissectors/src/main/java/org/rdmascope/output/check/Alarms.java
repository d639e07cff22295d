package org.rdmascope.output.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.output.check.Decision.Result;
import org.rdmascope.text.Words;

/** The warnings and errors of a capture, less those that are waived and what they caused. */
final class Alarms {
    /** Past this many findings that wait for their causes, the oldest count as not waived. */
    private static final int MAX_WAITING = 20_000;

    /** An effect that comes more than this many findings after its cause counts as not waived. */
    private static final int MAX_SETTLED = 100_000;

    private final Set<String> allowed;

    /** Whether each of the latest findings was waived, by its number. */
    private final Map<Long, Boolean> settled = new LinkedHashMap<>();

    /** By the number of their cause, which may come after them. */
    private final Map<Long, List<Finding>> waiting = new LinkedHashMap<>();

    private int waitingCount;
    private final Evidence standing = new Evidence();
    private final Evidence waived = new Evidence();

    Alarms(Set<String> allowed) {
        this.allowed = allowed;
    }

    void add(Finding finding) {
        Finding.Cause cause = finding.cause();
        if (names(finding).anyMatch(allowed::contains)
                || (cause != null && allowed.contains(cause.rule().id()))) {
            settle(List.of(finding), true);
        } else if (cause == null || allowed.isEmpty()) {
            settle(List.of(finding), false);
        } else if (settled.containsKey(cause.number())) {
            settle(List.of(finding), settled.get(cause.number()));
        } else {
            waiting.computeIfAbsent(cause.number(), unused -> new ArrayList<>()).add(finding);
            if (++waitingCount > MAX_WAITING) {
                giveUpOldest();
            }
        }
    }

    private void settle(List<Finding> findings, boolean isWaived) {
        Deque<Finding> chain = new ArrayDeque<>(findings);
        while (!chain.isEmpty()) {
            Finding finding = chain.remove();
            settled.put(finding.number(), isWaived);
            if (settled.size() > MAX_SETTLED) {
                settled.remove(settled.keySet().iterator().next());
            }
            if (finding.severity() != Severity.INFO) {
                (isWaived ? waived : standing).add(() -> (isWaived ? "waived: " : "") + words(finding));
            }
            chain.addAll(takeEffectsOf(finding.number()));
        }
    }

    private List<Finding> takeEffectsOf(long cause) {
        List<Finding> effects = waiting.remove(cause);
        if (effects == null) {
            return List.of();
        }
        waitingCount -= effects.size();
        return effects;
    }

    private void giveUpOldest() {
        settle(takeEffectsOf(waiting.keySet().iterator().next()), false);
    }

    private static Stream<String> names(Finding finding) {
        Breach breach = finding.breach();
        return breach == null
                ? Stream.of(finding.rule().id())
                : Stream.of(finding.rule().id(), breach.id());
    }

    private static String words(Finding finding) {
        String names = names(finding).distinct().collect(Collectors.joining(", rule "));
        String frames = finding.frames().stream().map(String::valueOf).collect(Collectors.joining(" "));
        return Words.of(finding.severity()) + " " + names
                + (frames.isEmpty() ? "" : finding.frames().size() == 1 ? ", frame " : ", frames ") + frames + ": "
                + finding.summary();
    }

    /** After the last finding. */
    Decision decide() {
        while (!waiting.isEmpty()) {
            giveUpOldest();
        }
        return new Decision(
                "no warning or error",
                standing.count() > 0 ? Result.FAILED : Result.PASSED,
                Words.count(standing.count(), "finding")
                        + (waived.count() > 0 ? ", and " + waived.count() + " waived" : ""),
                Stream.concat(standing.lines().stream(), waived.lines().stream())
                        .toList());
    }
}
