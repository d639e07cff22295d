package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Matches the bytes of one direction of a TCP connection. Offloads cut and join segments, so a journey is a run of bytes that
 * no tap divides.
 */
final class SegmentMatcher {
    /** By their first byte. Those before {@link #first} are settled. */
    private final List<Journey> runs = new ArrayList<>();

    private final List<Journey> candidates = new ArrayList<>();
    private int first;
    private int longest;
    private long position;

    void add(Sighting segment) {
        position += segment.sequence - (int) position;
        segment.start = position;
        long end = segment.start + segment.length;
        dropSettled();
        if (!findCandidates(segment, end)) {
            return;
        }
        longest = Math.max(longest, segment.length);
        Way way = segment.flow.way;
        if (candidates.size() > 1) {
            candidates.sort(Comparator.comparing((Journey run) -> !isSameSegment(run.any(), segment))
                    .thenComparingLong(run -> way.surprise(run.any(), segment)));
        }
        for (int i = 0; i < candidates.size(); i++) {
            claim(candidates.get(i), segment, end);
        }
        long next = segment.start;
        for (int i = 0; next < end; i++) {
            long taken = i < segment.open.size() ? segment.open.get(i).start : end;
            if (taken > next) {
                insert(new Journey().begin(segment.flow, next, taken)).add(segment);
            }
            next = segment.open.get(i).end;
        }
    }

    private static boolean isSameSegment(Sighting one, Sighting other) {
        return one.start == other.start && one.identification == other.identification;
    }

    /** False if the segment is its tap's second copy of one. */
    private boolean findCandidates(Sighting segment, long end) {
        candidates.clear();
        for (int i = indexOf(segment.start - longest + 1); i < runs.size() && runs.get(i).start < end; i++) {
            Journey run = runs.get(i);
            if (run.settled || run.end <= segment.start) {
                continue;
            }
            Sighting own = run.find(segment.slot);
            Sighting other = run.any();
            if (own != null) {
                if (run.start == segment.start
                        && isSameSegment(own, segment)
                        && own.mayBe(segment)
                        && Doubles.isCopy(own, segment)) {
                    return false;
                }
            } else if (other.start != segment.start
                    || other.length != segment.length
                    || Doubles.hasSameId(other, segment)) {
                candidates.add(run);
            }
        }
        return true;
    }

    /** Joins the segment to the part of the run that it covers and that it has not found in a likelier run. */
    private void claim(Journey run, Sighting segment, long end) {
        long from = Math.max(run.start, segment.start);
        long to = Math.min(run.end, end);
        for (int i = 0; i < segment.open.size(); i++) {
            Journey taken = segment.open.get(i);
            if (taken.start <= from) {
                from = Math.max(from, taken.end);
            } else {
                to = Math.min(to, taken.start);
            }
        }
        if (from >= to) {
            return;
        }
        Journey part = from > run.start ? split(run, from) : run;
        if (to < part.end) {
            split(part, to);
        }
        segment.flow.way.match(part, segment, from == segment.start);
        part.add(segment);
    }

    /** Returns the later half. */
    private Journey split(Journey run, long at) {
        Journey later = insert(new Journey().begin(run.flow, at, run.end));
        run.end = at;
        for (long rest = run.slots; rest != 0; rest &= rest - 1) {
            later.add(run.first(rest));
        }
        return later;
    }

    private Journey insert(Journey run) {
        runs.add(indexOf(run.start + 1), run);
        return run;
    }

    /** The index of the first that starts at or after this. */
    private int indexOf(long start) {
        int low = first;
        int high = runs.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (runs.get(middle).start < start) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void dropSettled() {
        while (first < runs.size() && runs.get(first).settled) {
            first++;
        }
        if (2 * first > runs.size()) {
            runs.subList(0, first).clear();
            first = 0;
        }
    }
}
