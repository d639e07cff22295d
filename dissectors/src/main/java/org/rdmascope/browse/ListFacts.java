package org.rdmascope.browse;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.path.TapsResult;
import org.rdmascope.model.path.Trail;
import org.rdmascope.model.rule.DeliveryRule;

/**
 * What the lines of the packet list need to know of the capture as a whole.
 *
 * @param taps their names
 * @param corrupted the connections on which a receiver refused packets with a bad CRC; 0 stands for all
 */
public record ListFacts(Set<String> taps, Set<Integer> corrupted) {
    public static final ListFacts NONE = new ListFacts(Set.of(), Set.of());

    private static final int MOST_CONNECTIONS = 1024;

    public boolean hasSeveralTaps() {
        return taps.size() > 1;
    }

    boolean isCorrupted(int connection) {
        return corrupted.contains(connection) || corrupted.contains(0);
    }

    /** Keeps {@code facts} up to date. */
    static void watch(Bus results, AtomicReference<ListFacts> facts) {
        results.on(
                        Trail.class,
                        trail -> trail.stops().forEach(stop -> facts.updateAndGet(known -> known.withTap(stop.tap()))))
                .on(
                        TapsResult.class,
                        all -> all.taps().forEach(tap -> facts.updateAndGet(known -> known.withTap(tap.name()))))
                .on(Finding.Onset.class, onset -> facts.updateAndGet(known -> known.with(onset.finding())))
                .on(Finding.class, finding -> facts.updateAndGet(known -> known.with(finding)));
    }

    private ListFacts withTap(String tap) {
        return taps.contains(tap) ? this : new ListFacts(plus(taps, tap), corrupted);
    }

    private ListFacts with(Finding finding) {
        int connection = finding.connections() > 1 || corrupted.size() >= MOST_CONNECTIONS
                ? 0
                : Objects.requireNonNullElse(finding.connection(), 0);
        return finding.rule() != DeliveryRule.BAD_CRC || finding.severity() == Severity.INFO || isCorrupted(connection)
                ? this
                : new ListFacts(taps, plus(corrupted, connection));
    }

    private static <T> Set<T> plus(Set<T> set, T more) {
        return Stream.concat(set.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
    }
}
