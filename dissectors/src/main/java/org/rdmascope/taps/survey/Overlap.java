package org.rdmascope.taps.survey;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

    /** A file that starts within this of another's end may begin with resends of its packets; TCP waits up to 120 s. */
    private static final long LONGEST_RESEND = 130_000_000_000L;

    /** A mirror's second copy of a packet comes within this. */
    private static final long MIRROR_LAG = 50_000_000;

    private static final int DIALOGUE_TURNS = 4;
    private static final int LEAST_RUN = 8;

    private record Match(Anchor first, Anchor second) {
        long difference() {
            return second.time - first.time;
        }

        boolean isUnique() {
            return !first.repeated && !second.repeated;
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
        if (2 * agreeing.size() < unique.size() || mayBeOneTap(agreeing)) {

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

    /** Files that follow one another are of one tap, unless they share more than resends and a mirror's copies. */
    private boolean mayBeOneTap(List<Match> agreeing) {
        boolean firstIsEarlier = first.firstTime <= second.firstTime;
        Subject earlier = firstIsEarlier ? first : second;
        Subject later = firstIsEarlier ? second : first;
        if (!earlier.mayPrecede(later) || later.firstTime - earlier.lastTime > LONGEST_RESEND) {
            return false;
        }
        boolean mirrored = first.holdsCopies || second.holdsCopies;
        List<Match> late = agreeing.stream()
                .filter(match -> !mirrored || Math.abs(match.difference()) > MIRROR_LAG)
                .toList();
        if (late.stream().anyMatch(match -> match.first().isNoResendOf(match.second()))) {
            return false;
        }
        List<Anchor> repeated = late.stream()
                .filter(match -> match.isUnique() && match.first().identification == match.second().identification)
                .map(firstIsEarlier ? Match::first : Match::second)
                .toList();
        if (turns(repeated) >= DIALOGUE_TURNS) {
            return !earlier.isMostOf(repeated.size()) && !later.isMostOf(repeated.size());
        }
        return repeated.size() < LEAST_RUN
                || !earlier.isMostOf(repeated.size())
                || !later.isMostOf(repeated.size())
                || 2 * repeated.get(0).place > earlier.packets;
    }

    /** How often the sender changes. A sender repeats its own packets, but not a whole dialogue. */
    private static int turns(List<Anchor> packets) {
        int turns = 0;
        for (int i = 1; i < packets.size(); i++) {
            turns += packets.get(i).from.equals(packets.get(i - 1).from) ? 0 : 1;
        }
        return turns;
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
