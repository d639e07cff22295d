package org.rdmascope.output.watch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;
import org.rdmascope.model.Clock;
import org.rdmascope.model.Finding;
import org.rdmascope.model.Severity;
import org.rdmascope.model.TimeSpan;

/** Turns the progress of findings into events. Each new spell of trouble is told at once, and one that goes on ever more seldom. */
public final class EventFeed {
    /** Repeats that are closer than this are one spell. */
    private static final long SPELL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long FIRST_PAUSE = TimeUnit.SECONDS.toNanos(10);
    private static final long LONGEST_PAUSE = TimeUnit.MINUTES.toNanos(10);

    /** Where the events go, and what is done for them. */
    public interface Audience {
        void event(Event event);

        /** Each occurrence is told once, whether or not it gets an event. */
        default void occurred(Finding finding, long times) {}

        /** A spell of a warning or an error has begun. Returns the file that will hold its packets. */
        default @Nullable Path save(Finding.Progress progress) {
            return null;
        }
    }

    private static final class Followed {
        Finding finding;
        Finding told;
        long lastSeen;
        long counted;
        long pause = FIRST_PAUSE;
        long nextLine;

        @Nullable
        Path file;

        Followed(Finding first) {
            finding = first;
            told = first;
        }
    }

    private final Audience audience;
    private final Map<Long, Followed> open = new HashMap<>();
    private long offset;
    private long highest;
    private long now;

    public EventFeed(Audience audience) {
        this.audience = audience;
    }

    /** For each engine in turn. The numbers go on from those of the one before. */
    public void follow(Bus results) {
        offset = highest;
        results.on(
                        Finding.Progress.class,
                        progress -> progress(new Finding.Progress(
                                progress.soFar().renumbered(offset), progress.latest(), progress.now())))
                .on(Finding.class, finding -> end(finding.number() + offset, finding.renumbered(offset), null))
                .on(
                        Finding.Withdrawn.class,
                        gone -> end(
                                gone.number() + offset,
                                null,
                                gone.mergedInto() == null ? null : gone.mergedInto() + offset))
                .on(
                        Finding.Onset.class,
                        onset -> highest = Math.max(highest, onset.finding().number() + offset))
                .on(Clock.class, clock -> advanceTo(clock.now()));
    }

    private void progress(Finding.Progress progress) {
        Finding finding = progress.soFar();
        TimeSpan latest = Objects.requireNonNullElse(progress.latest().span(), TimeSpan.at(progress.now()));
        now = progress.now();
        boolean isNew = !open.containsKey(finding.number());
        Followed followed = open.computeIfAbsent(finding.number(), unused -> new Followed(finding));
        followed.finding = finding;
        count(followed);
        boolean isAlarm = finding.severity() != Severity.INFO;
        if (isNew || (isAlarm && latest.from() - followed.lastSeen > SPELL_NANOS)) {
            followed.pause = FIRST_PAUSE;
            followed.file = isAlarm ? audience.save(progress) : null;
            tell(followed, isNew ? Event.Kind.BEGAN : Event.Kind.RECURRED);
        }
        followed.lastSeen = Math.max(followed.lastSeen, latest.to());
    }

    private void count(Followed followed) {
        long more = followed.finding.count() - followed.counted;
        if (more > 0) {
            followed.counted += more;
            audience.occurred(followed.finding, more);
        }
    }

    /** Tells what has been held back for long enough. */
    private void advanceTo(long time) {
        now = time;
        for (Followed followed : open.values()) {
            Finding finding = followed.finding;
            Finding told = followed.told;
            if (now >= followed.nextLine && finding.severity() != Severity.INFO) {
                boolean isWorse = finding.connections() > told.connections()
                        || (finding.count() <= told.count()
                                && finding.cost().nanos() > told.cost().nanos());
                if (isWorse || finding.count() > told.count()) {
                    followed.pause = Math.min(LONGEST_PAUSE, 2 * followed.pause);
                    tell(followed, isWorse ? Event.Kind.WORSENED : Event.Kind.RECURRED);
                }
            }
        }
    }

    private void tell(Followed followed, Event.Kind kind) {
        followed.told = followed.finding;
        followed.nextLine = now + followed.pause;
        audience.event(new Event(kind, followed.finding, now, null, followed.file));
    }

    private void end(long number, @Nullable Finding complete, @Nullable Long mergedInto) {
        Followed followed = open.remove(number);
        if (followed == null) {
            return;
        }
        if (complete != null) {
            followed.finding = complete;
        }
        Event.Kind kind =
                complete != null ? Event.Kind.ENDED : mergedInto != null ? Event.Kind.MERGED : Event.Kind.WITHDRAWN;
        audience.event(new Event(kind, followed.finding, now, mergedInto, followed.file));
    }
}
