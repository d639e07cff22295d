package org.rdmascope.transport.event;

import java.util.ArrayList;
import java.util.List;
import org.rdmascope.model.Moment;
import org.rdmascope.model.TimeSpan;

/** What the capture lacks of one sender, in order. A hole casts doubt only on what could be inside it. */
public final class Holes {
    /** A hole is known at the latest this long after the acknowledgment for it. */
    public static final long SHOW_WITHIN = 3_000_000_000L;

    /** Past this many, the oldest are joined. */
    private static final int MOST = 256;

    /** One gap, or several that were joined. */
    public static final class Hole {
        private final long since;
        private Moment until;

        /** The latest time at which the first thing in it was sent. */
        private final long firstBy;

        private long sends;
        private long taken;
        private boolean arrived;
        private boolean mayBeData;
        private boolean isCounted;

        private Hole(Gap.Place place, boolean arrived) {
            since = place.since();
            until = place.until();
            firstBy = until.time();
            sends = place.sends();
            mayBeData = place.mayBeData();
            this.arrived = arrived;
        }

        private void join(Hole later) {
            until = later.until;
            sends += later.sends;
            taken += later.taken;
            arrived &= later.arrived;
            mayBeData |= later.mayBeData && later.room() > 0;
        }

        private boolean overlaps(TimeSpan span) {
            return since <= span.to() && until.time() >= span.from();
        }

        public long since() {
            return since;
        }

        public Moment until() {
            return until;
        }

        /** The most that it can hold. */
        public long sends() {
            return sends;
        }

        /** Whether it is known to hold exactly so many. */
        public boolean isCounted() {
            return isCounted;
        }

        /** How many Sends it can hold that nothing else accounts for. */
        public long room() {
            return Math.max(0, sends - taken);
        }

        /** Whether it fits a Send that was sent by this time, and that its receiver got. */
        public boolean fitsSendBy(long time) {
            return arrived && !mayBeData && firstBy <= time;
        }
    }

    private List<Hole> holes = List.of();

    /** Sends that are known to be missing, where no hole has shown yet, and the last frame by which they had been sent. */
    private long owed;

    private long owedTime;

    /** The last frame with a message that was understood only in part, or 0. */
    private long lastCut;

    public void add(Gap.Place place, boolean arrived) {
        Hole hole = new Hole(place, arrived);
        hole.taken = place.since() <= owedTime ? Math.min(owed, hole.sends) : 0;
        owed = 0;

        holes = holes.isEmpty() ? new ArrayList<>(2) : holes;
        int at = holes.size();
        while (at > 0 && holes.get(at - 1).until.frame() > hole.until.frame()) {
            at--;
        }
        holes.add(at, hole);
        if (holes.size() > MOST) {
            holes.get(0).join(holes.remove(1));
        }
    }

    /** A message's number shows how many Sends the holes since that frame hold. */
    public void heldSends(long sinceFrame, long sends) {
        while (holes.size() > 1 && holes.get(holes.size() - 2).until.frame() > sinceFrame) {
            holes.get(holes.size() - 2).join(holes.remove(holes.size() - 1));
        }
        if (anySince(sinceFrame + 1)) {
            Hole last = holes.get(holes.size() - 1);
            last.sends = sends;
            last.mayBeData = false;
            last.isCounted = true;
        }
    }

    /** One message between that frame and this time is known to be missing, so its place can hold no other. */
    public void account(long sinceFrame, long time) {
        int first = holes.size();
        while (first > 0 && holes.get(first - 1).until.frame() > sinceFrame) {
            first--;
        }
        for (Hole hole : holes.subList(first, holes.size())) {
            if (hole.room() > 0) {
                hole.taken++;
                return;
            }
        }
        owed++;
        owedTime = time;
    }

    public List<Hole> all() {
        return holes;
    }

    public boolean any() {
        return !holes.isEmpty();
    }

    /** Whether something that came in this frame or later may be missing. */
    public boolean anySince(long frame) {
        return any() && holes.get(holes.size() - 1).until.frame() >= frame;
    }

    public boolean maySendDuring(TimeSpan span) {
        return holes.stream().anyMatch(hole -> hole.sends > 0 && hole.overlaps(span));
    }

    public void cut(long frame) {
        lastCut = frame;
    }

    public boolean wasCutSince(long frame) {
        return lastCut > 0 && lastCut >= frame;
    }

    public boolean anyDuring(TimeSpan span) {
        return holes.stream().anyMatch(hole -> hole.overlaps(span));
    }
}
