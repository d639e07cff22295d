package org.rdmascope.diagnosis;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.rdmascope.analysis.Change;
import org.rdmascope.model.Bus;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.rule.ChangeRule;

/** Reports each change, and remembers it so that a fault can say what else happened as it began or ended. */
final class Changes implements Check {
    private static final int MOST_PAIRS = 1024;
    private static final int MOST_PER_PAIR = 32;
    private static final int MOST_SAID = 2;

    /** A change that is this close to a moment came with it. */
    private static final long WITH_NANOS = 1_000_000_000;

    private final Map<HostPair, Deque<Change>> byHosts = new LinkedHashMap<>();
    private final CaptureFacts capture;
    private final BiConsumer<Observation, Settlement> ledger;

    Changes(CaptureFacts capture, BiConsumer<Observation, Settlement> ledger) {
        this.capture = capture;
        this.ledger = ledger;
    }

    @Override
    public void watch(Bus events) {
        events.on(Change.class, this::change);
    }

    private void change(Change change) {
        Deque<Change> known = byHosts.computeIfAbsent(change.hosts(), unused -> new ArrayDeque<>(2));
        known.add(change);
        if (known.size() > MOST_PER_PAIR) {
            known.remove();
        }
        if (byHosts.size() > MOST_PAIRS) {
            byHosts.remove(byHosts.keySet().iterator().next());
        }
        if (change.connection() != null && change.kind() != Change.Kind.TOLD_ELSEWHERE) {
            ledger.accept(
                    Observation.during(TimeSpan.at(change.span().to()))
                            .on(change.connection())
                            .frames(change.frame()),
                    new Claim(
                                    change.kind() == Change.Kind.HEADER
                                            ? ChangeRule.HEADER_CHANGED
                                            : ChangeRule.TARGET_CHANGED,
                                    Severity.INFO,
                                    change.words()
                                            .and(", {time} into the capture")
                                            .nanos(change.span().to() - capture.firstTime))
                            .alsoOnOthers()
                            .variant(change.subject()));
        }
    }

    /** Empty unless something changed as it began. */
    String advice(Collection<HostPair> hosts, TimeSpan span, List<Long> ownFrames) {
        return near(hosts, span.from(), ownFrames).stream()
                .findFirst()
                .map(change -> switch (change.kind()) {
                    case HEADER ->
                        "First find out what changed that header, such as a new route, a fail-over, or a second machine with the same address. ";
                    case LOAD ->
                        "First see whether that traffic shares a link or a queue with this, and give RDMA a class of its own if so. ";
                    case TARGET, TOLD_ELSEWHERE -> "First find out who made the change that came with it. ";
                })
                .orElse("");
    }

    /** What changed between these hosts as something began and as it ended, as clauses that begin with their punctuation. */
    Sentence around(Collection<HostPair> hosts, TimeSpan span, List<Long> ownFrames) {
        List<Change> atStart = near(hosts, span.from(), ownFrames);
        List<Change> atEnd = near(hosts, span.to(), ownFrames).stream()
                .filter(change -> !atStart.contains(change))
                .toList();
        return clauses("; as it began, ", atStart).and(clauses("; as it ended, ", atEnd));
    }

    private List<Change> near(Collection<HostPair> hosts, long time, List<Long> ownFrames) {
        TimeSpan moment = new TimeSpan(time - WITH_NANOS, time + WITH_NANOS);
        Set<String> subjects = new HashSet<>();
        // What loads one host, from anywhere, is filed under that host alone.
        return hosts.stream()
                .flatMap(pair -> Stream.of(
                        pair, HostPair.of(pair.lower(), pair.lower()), HostPair.of(pair.higher(), pair.higher())))
                .map(byHosts::get)
                .filter(Objects::nonNull)
                .flatMap(Deque::stream)
                .filter(change -> change.span().overlaps(moment)
                        && !(change.kind() == Change.Kind.TOLD_ELSEWHERE && ownFrames.contains(change.frame()))
                        && subjects.add(change.subject()))
                .toList();
    }

    private static Sentence clauses(String opening, List<Change> changes) {
        Sentence words = Sentence.EMPTY;
        for (int i = 0; i < Math.min(MOST_SAID, changes.size()); i++) {
            words = words.and(i == 0 ? opening : ", and ")
                    .and(changes.get(i).words())
                    .and(" (frame {change_frame})")
                    .frame(changes.get(i).frame());
        }
        return words;
    }
}
