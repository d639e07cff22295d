package org.rdmascope.taps.survey;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.ClockLine;
import org.rdmascope.taps.clock.Crossing;
import org.rdmascope.taps.clock.Link;

/** The packets that two lanes seem to share, and whether they really are two views of one traffic. */
final class Overlap {
    private static final int MOST = 512;

    /** The differences of true copies' times lie within this of each other. */
    private static final long SPREAD = 1_000_000_000;

    /** How far time stamps may make an answer seem to precede its request. */
    private static final long CONTRADICTION = 20_000_000;

    /** A file that starts within this of another's end may be its continuation. */
    private static final long NEXT_FILE = 10_000_000_000L;

    private record Match(Anchor first, Anchor second) {
        long difference() {
            return second.time - first.time;
        }

        boolean isUnique() {
            return !first.repeated && !second.repeated;
        }

        /** Whether it cannot be a packet and its resend at one tap. */
        boolean isDistinct() {
            return first.hopLimit != second.hopLimit
                    || first.sourceMac != second.sourceMac
                    || (first.identification != 0 && first.identification == second.identification);
        }
    }

    final Subject first;
    final Subject second;
    private final List<Match> matches = new ArrayList<>();

    Overlap(Subject first, Subject second) {
        this.first = first;
        this.second = second;
    }

    void add(Anchor atFirst, Anchor atSecond) {
        if (matches.size() < MOST) {
            matches.add(new Match(atFirst, atSecond));
        }
    }

    int size() {
        return matches.size();
    }

    /** The second lane's clock minus the first's; null if the packets only look alike. */
    @Nullable
    ClockLine clocks() {
        List<Match> unique = matches.stream().filter(Match::isUnique).toList();
        List<Match> agreeing = densest(unique.isEmpty() ? matches : unique);
        if (2 * agreeing.size() < unique.size()
                || (agreeing.stream().noneMatch(Match::isDistinct)
                        && (continues(first, second, agreeing, Match::first)
                                || continues(second, first, agreeing, Match::second)))) {
            return null;
        }
        Link link = new Link(new Link.Budget());
        for (Match match : agreeing) {
            Crossing crossing = link.crossing(match.first().from, match.first().to);
            crossing.observe(match.first().time, match.second().time, match.first().hopLimit, match.second().hopLimit);
            crossing.record(match.first().time, match.second().time);
        }
        link.finish();
        Long fastest = link.fastest();
        if (fastest != null && fastest < -CONTRADICTION && !unique.isEmpty()) {
            return null;
        }
        return link.lineAtStart();
    }

    /** A file may begin with resends of the packets that the file before it ended with. */
    private static boolean continues(
            Subject earlier, Subject later, List<Match> matches, Function<Match, Anchor> inEarlier) {
        long gap = later.firstTime - earlier.lastTime;
        return earlier.ended
                && gap >= 0
                && gap < NEXT_FILE
                && matches.stream()
                        .map(inEarlier)
                        .allMatch(anchor -> anchor.repeated || 2 * anchor.place > earlier.packets);
    }

    /** The largest group whose differences agree, in the order of time. */
    private static List<Match> densest(List<Match> all) {
        List<Match> sorted = new ArrayList<>(all);
        sorted.sort(Comparator.comparingLong(Match::difference));
        List<Match> best = List.of();
        for (int from = 0, to = 1; to <= sorted.size(); to++) {
            while (sorted.get(to - 1).difference() - sorted.get(from).difference() > SPREAD) {
                from++;
            }
            best = to - from > best.size() ? sorted.subList(from, to) : best;
        }
        return best.stream()
                .sorted(Comparator.comparingLong(match -> match.first().time))
                .toList();
    }
}
