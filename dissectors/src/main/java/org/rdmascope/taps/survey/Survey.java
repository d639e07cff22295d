package org.rdmascope.taps.survey;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.rdmascope.model.HostPair;
import org.rdmascope.model.path.ClockLine;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Lane;
import org.rdmascope.taps.match.Identity;

/**
 * Looks for the same packets in several lanes. Wherever two overlap, one of them has its first packets between two hosts
 * there, so only those are remembered.
 */
public final class Survey {
    /** The first look at a lane takes this many of its frames. */
    public static final int HEAD = 8192;

    private static final int MOST_ANCHORS = 120_000;
    static final int ANCHORS_PER_ROUTE = 256;
    private static final int MOST_ALIKE = 256;
    private static final int FILTER_BITS = 1 << 22;

    private final PacketDecoder decoder;
    private final Dissection unrecorded = new Dissection(false);
    private final int quota;
    private final List<Subject> subjects = new ArrayList<>();
    private final Map<Long, List<Anchor>> anchors = new HashMap<>();

    /** Spares most packets the look in the map. */
    private final BitSet filter = new BitSet(FILTER_BITS);

    private final Map<Long, Overlap> overlaps = new TreeMap<>();

    public Survey(Set<Integer> rocePorts, int lanes) {
        decoder = new PacketDecoder(rocePorts, false);
        quota = Math.max(16, MOST_ANCHORS / lanes);
    }

    public Subject add(Lane lane) {
        Subject subject = new Subject(subjects.size(), lane);
        subjects.add(subject);
        return subject;
    }

    /** Each of a subject's frames must come once, in order. */
    public void read(Subject subject, Frame frame) {
        subject.count(frame.time);

        Packet packet;
        try {
            packet = decoder.decode(frame, unrecorded);
        } catch (RuntimeException e) {
            return; // The engine decodes it again, and reports that.
        }
        if (packet == null || !Identity.isFollowed(packet)) {
            return;
        }
        long place = Identity.ofPlace(packet);
        boolean keeps = subject.anchorCount < quota && takesAnchor(subject, packet);
        if (keeps || filter.get((int) place & FILTER_BITS - 1)) {
            look(new Anchor(subject, packet, frame.offset + frame.captured), place, keeps);
        }
        subject.packets++;
    }

    private boolean takesAnchor(Subject subject, Packet packet) {
        int[] count =
                subject.anchors.computeIfAbsent(HostPair.of(packet.source, packet.destination), unused -> new int[1]);
        boolean takes = count[0] < Math.min(ANCHORS_PER_ROUTE, quota / 4);
        count[0] += takes ? 1 : 0;
        subject.anchorCount += takes ? 1 : 0;
        return takes;
    }

    @SuppressWarnings("ReferenceEquality")
    private void look(Anchor packet, long place, boolean keeps) {
        if (keeps) {
            packet.subject.learnFrom(packet);
        }
        List<Anchor> alike = anchors.getOrDefault(place, List.of());
        for (Anchor known : alike) {
            // A mirror's second copy follows at once, and leaves no doubt about the time.
            if (known.subject == packet.subject
                    && known.isSameAs(packet)
                    && known.identification == packet.identification) {
                packet.subject.holdsCopies |= known.isNoResendOf(packet);
                known.repeated |= packet.place - known.place > 1 || packet.time - known.time > 100_000;
                return;
            }
        }
        for (Anchor known : alike) {
            if (known.subject != packet.subject
                    && known.isSameAs(packet)
                    && (known.identification == packet.identification || !known.isTcp || known.syn)) {
                Anchor first = known.subject.index < packet.subject.index ? known : packet;
                Anchor second = first == known ? packet : known;
                overlaps.computeIfAbsent(
                                key(first.subject, second.subject),
                                unused -> new Overlap(first.subject, second.subject))
                        .add(first, second);
            }
        }
        // One that matched is kept too, so that its resend is known for one.
        if ((keeps || !alike.isEmpty())
                && alike.size() < MOST_ALIKE
                && (keeps || packet.subject.anchorCount++ < 2 * quota)) {
            anchors.computeIfAbsent(place, unused -> new ArrayList<>(1)).add(packet);
            filter.set((int) place & FILTER_BITS - 1);
        }
    }

    /** Whether reading on could teach nothing: every lane that may have packets is tied to the others. */
    public boolean isComplete() {
        List<Subject> open = subjects.stream()
                .filter(subject -> subject.hasPackets() || !subject.ended)
                .toList();
        return open.size() <= 1 || tie(open.get(0), new HashSet<>(), false).size() == open.size();
    }

    /** Whether another lane may begin where this one ends, so that its end has to be known. */
    public boolean mayBeContinued(Subject subject) {
        return subjects.stream().anyMatch(later -> subject.mayPrecede(later) && !share(subject, later));
    }

    /**
     * Groups the lanes that follow one another at one tap, each group in order.
     *
     * @param hasKnownEnd false for a lane of which only the head could be read
     */
    public List<List<Subject>> runs(Predicate<Subject> hasKnownEnd) {
        List<List<Subject>> runs = new ArrayList<>();
        for (Subject next : subjects.stream()
                .sorted(Comparator.comparingLong(Subject::firstTime).thenComparingLong(subject -> subject.lastTime))
                .toList()) {
            runs.stream()
                    .filter(run -> hasKnownEnd.test(last(run)) && mayContinue(run, next))
                    // Taps on one LAN whose files were begun at the same moments differ only in their names.
                    .max(Comparator.comparing((List<Subject> run) -> hasViewOf(run, next))
                            .thenComparingInt(run -> Arrays.mismatch(
                                    last(run).lane.name().toCharArray(),
                                    next.lane.name().toCharArray()))
                            .thenComparingLong(run -> last(run).lastTime))
                    .ifPresentOrElse(run -> run.add(next), () -> runs.add(new ArrayList<>(List.of(next))));
        }
        runs.sort(Comparator.comparingInt(run -> run.get(0).index));
        return runs;
    }

    private boolean mayContinue(List<Subject> run, Subject next) {
        return last(run).mayPrecede(next)
                && run.stream().noneMatch(member -> share(member, next))
                && (hasViewOf(run, next) || (isAlone(next) && run.stream().allMatch(this::isAlone)));
    }

    private static Subject last(List<Subject> run) {
        return run.get(run.size() - 1);
    }

    private static boolean hasViewOf(List<Subject> run, Subject next) {
        return run.stream().anyMatch(next::hasViewOf);
    }

    private boolean isAlone(Subject subject) {
        return overlaps.values().stream()
                .noneMatch(overlap ->
                        (overlap.first.equals(subject) || overlap.second.equals(subject)) && overlap.clocks() != null);
    }

    private boolean share(Subject one, Subject other) {
        Overlap overlap = overlaps.get(key(one, other));
        return overlap != null && overlap.clocks() != null;
    }

    private static long key(Subject one, Subject other) {
        return (long) Math.min(one.index, other.index) << 32 | Math.max(one.index, other.index);
    }

    /** Aligns each group of lanes that share packets to one of them: the first, or where that is a choice, to the sender's. */
    public void align(boolean toSender) {
        Set<Subject> done = new HashSet<>();
        for (Subject subject : subjects) {
            if (!done.contains(subject)) {
                tie(toSender ? earliest(subject) : subject, done, true);
            }
        }
    }

    /** The lane of this one's group that began first. */
    private Subject earliest(Subject member) {
        Subject best = member;
        long least = Long.MAX_VALUE;
        for (Map.Entry<Subject, Long> tied : tie(member, new HashSet<>(), false).entrySet()) {
            long start = tied.getKey().firstTime - tied.getValue();
            if (start < least) {
                best = tied.getKey();
                least = start;
            }
        }
        return best;
    }

    /** Returns the lanes that can be reached from the root, each with its clock minus the root's. */
    private Map<Subject, Long> tie(Subject root, Set<Subject> done, boolean aligns) {
        Map<Subject, Long> offsets = new LinkedHashMap<>(Map.of(root, 0L));
        done.add(root);
        List<Overlap> best = new ArrayList<>(overlaps.values());
        best.sort(Comparator.comparingInt(Overlap::size).reversed());
        for (ArrayDeque<Subject> next = new ArrayDeque<>(List.of(root)); !next.isEmpty(); ) {
            Subject from = next.remove();
            for (Overlap overlap : best) {
                Subject to = overlap.first.equals(from)
                        ? overlap.second
                        : overlap.second.equals(from) ? overlap.first : from;
                ClockLine line = done.contains(to) ? null : overlap.clocks();
                if (line != null) {
                    line = to.equals(overlap.second) ? line : line.inverse();
                    offsets.put(to, offsets.getOrDefault(from, 0L) + line.offset());
                    done.add(to);
                    next.add(to);
                    if (aligns) {
                        to.lane.alignTo(from.lane, line);
                    }
                }
            }
        }
        return offsets;
    }
}
