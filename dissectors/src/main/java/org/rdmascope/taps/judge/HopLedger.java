package org.rdmascope.taps.judge;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.TimeSpan;
import org.rdmascope.model.path.LossPattern;
import org.rdmascope.model.path.PathHop;

/** The account of one direction between two neighbouring taps. */
public final class HopLedger {
    /** Where a packet falls in the time that the downstream tap's frames span. */
    public enum Period {
        BEFORE,
        WITHIN,
        AFTER
    }

    /** A tap may miss this many packets at either end of its capture; more mean that it was not running. */
    private static final int EDGE_MISSES = 3;

    /** Undecided packets count as lost if a tap that missed them all by chance is less likely than this. */
    private static final double CHANCE = 0.05;

    private static final int CE = 3;

    private final Map<Period, Stretch> absences = new EnumMap<>(Period.class);
    private final Traits passed = new Traits();
    private final Frames corrupted = new Frames();
    private final Frames reordered = new Frames();
    private final Frames lostAfter = new Frames();

    private boolean silent;
    private boolean cut;
    private long refusedOutOfOrder;
    private long packets;
    private long corruptedAccepted;
    private long lastAbsent = -1;
    private long missedUpstream;
    private long lostBefore;
    private long ceMarked;
    private long dscpChanged;
    private PathHop.@Nullable Remarking remarking;

    /** Of the packets that ended their way through the taps on this hop. */
    private long knownReceived;

    private long fateUnknown;

    private long firstTime;
    private long lastTime;
    private @Nullable TimeSpan troubled;

    /** {@code flow} is the destination QP or port. */
    public void passed(Observed upstream, Observed downstream, int flow, boolean damaged) {
        if (silent) {
            // The tap had not stopped after all.
            silent = false;
            during(Period.AFTER).joinTo(during(Period.WITHIN));
            absences.remove(Period.AFTER);
        }
        saw(upstream);
        passed.add(upstream, flow, ++packets);
        cut |= Math.min(upstream.captured, downstream.captured) < upstream.length;
        if (damaged) {
            trouble();
            corrupted.add(upstream.frameAtTap, upstream.frameInCapture);
        }
        int before = upstream.trafficClass;
        int after = downstream.trafficClass;
        if (before == after || before < 0 || after < 0) {
            return;
        }
        ceMarked += (after & CE) == CE && (before & CE) != CE ? 1 : 0;
        if (before >> 2 != after >> 2 && dscpChanged++ == 0) {
            remarking = new PathHop.Remarking(before >> 2, after >> 2);
        }
    }

    public Absence absent(Observed upstream, int flow, Period period) {
        saw(upstream);
        trouble();
        Traits traits = new Traits();
        traits.add(upstream, flow, ++packets);
        boolean startsRun = lastAbsent != packets - 1;
        lastAbsent = packets;
        silent |= period == Period.AFTER;
        return new Absence(during(period), traits, upstream.frameInCapture, startsRun);
    }

    private void saw(Observed upstream) {
        firstTime = packets == 0 ? upstream.time : firstTime;
        lastTime = upstream.time;
    }

    private void trouble() {
        troubled = TimeSpan.between(troubled == null ? lastTime : troubled.from(), lastTime);
    }

    public boolean isTroubled() {
        return troubled != null;
    }

    public TimeSpan span() {
        return troubled != null ? troubled : TimeSpan.between(firstTime, lastTime);
    }

    private Stretch during(Period period) {
        return absences.computeIfAbsent(period, unused -> new Stretch());
    }

    public void missedUpstream() {
        missedUpstream++;
    }

    public void reordered(long upstreamFrame, long frameInCapture) {
        trouble();
        reordered.add(upstreamFrame, frameInCapture);
    }

    void lostBefore(long count) {
        trouble();
        lostBefore += count;
    }

    void lostAfter(Sent sent) {
        trouble();
        lostAfter.add(sent.frame, sent.frameInCapture);
    }

    void refusedOutOfOrder() {
        refusedOutOfOrder++;
    }

    /** Whether the disorder alone accounts for the packets that the receiver did not take. */
    private boolean isDisordered() {
        return reordered.count() > lostAfter.count();
    }

    void count(Fate fate, boolean damaged) {
        corruptedAccepted += damaged && fate == Fate.RECEIVED ? 1 : 0;
        knownReceived += fate == Fate.RECEIVED ? 1 : 0;
        fateUnknown += fate == Fate.UNKNOWN ? 1 : 0;
    }

    private Absences of(Period period, Fate fate) {
        return during(period).of(fate);
    }

    /** A path that dies leaves the downstream tap without frames too; but then nothing more is received. */
    private boolean wasCapturing(Period period) {
        long received = of(period, Fate.RECEIVED).count();
        return period == Period.WITHIN
                || (received <= EDGE_MISSES
                        && (of(period, Fate.NOT_TAKEN).count() > 0
                                || received + of(period, Fate.UNKNOWN).count() <= EDGE_MISSES));
    }

    private Absences whileCapturing(Fate fate) {
        Absences sum = new Absences();
        Stream.of(Period.values()).filter(this::wasCapturing).forEach(period -> sum.addAll(of(period, fate)));
        return sum;
    }

    private long notCovered() {
        return Stream.of(Period.values())
                .filter(period -> !wasCapturing(period))
                .flatMap(period -> Stream.of(Fate.values()).map(fate -> of(period, fate)))
                .mapToLong(Absences::count)
                .sum();
    }

    /** False if the downstream tap lacks this direction altogether although it works, as with a mirror of one side. */
    public boolean isOnPath() {
        long received = Stream.of(Period.values())
                .mapToLong(period -> of(period, Fate.RECEIVED).count())
                .sum();
        return passed.count > 0 || (received == 0 && packets() > 0);
    }

    public long packets() {
        return packets - notCovered();
    }

    /** {@code back} is the other direction between the same taps. */
    public PathHop.Missing missing(HopLedger back) {
        Absences lost = whileCapturing(Fate.NOT_TAKEN);
        Absences missed = whileCapturing(Fate.RECEIVED);
        Absences undecided = whileCapturing(Fate.UNKNOWN);
        Frames all = new Frames();
        List.of(lost, missed, undecided).forEach(part -> all.addAll(part.frames));
        Traits notPassed = new Traits();
        List.of(lost, undecided).forEach(part -> notPassed.addAll(part.traits));
        long inferred = 0;
        if (lost.count() > 0 && of(Period.WITHIN, Fate.RECEIVED).count() + back.missedUpstream == 0) {
            // The tap has every packet that is known to have passed it. Could its misses all be among the others?
            double share = (double) fateUnknown / (double) (fateUnknown + knownReceived + back.passed.count + 1);
            boolean pickedBySize = notPassed.against(passed).stream()
                    .anyMatch(pattern -> pattern.kind() == LossPattern.Kind.LARGE_PAYLOAD);
            if (Math.pow(share, (double) undecided.runs) < CHANCE || undecided.runs == 0 || pickedBySize) {
                inferred = undecided.count();
                lost.addAll(undecided);
            }
        }
        return new PathHop.Missing(
                all.packets(),
                lost.frames.packets(),
                inferred,
                missed.count(),
                undecided.count() - inferred,
                missedUpstream,
                notCovered(),
                wasCapturing(Period.AFTER) && of(Period.AFTER, Fate.NOT_TAKEN).count() > 0,
                lost.count() == 0 ? List.of() : notPassed.against(passed));
    }

    /** A packet that the first tap missed and the network then lost looks just like one that never left its sender. */
    public PathHop.Outside outside(HopLedger back) {
        boolean firstTapHasGaps =
                missedUpstream + back.of(Period.WITHIN, Fate.RECEIVED).count() > 0;
        boolean ambiguous = firstTapHasGaps && whileCapturing(Fate.NOT_TAKEN).count() > 0;
        return new PathHop.Outside(
                ambiguous ? 0 : lostBefore,
                ambiguous ? lostBefore : 0,
                (isDisordered() ? new Frames() : lostAfter).packets(),
                cut);
    }

    public PathHop.Changes changes() {
        return new PathHop.Changes(
                corrupted.packets(),
                corruptedAccepted,
                ceMarked,
                dscpChanged,
                remarking,
                reordered.packets(),
                refusedOutOfOrder + (isDisordered() ? lostAfter.count() : 0));
    }
}
