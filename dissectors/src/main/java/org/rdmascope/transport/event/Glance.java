package org.rdmascope.transport.event;

import org.rdmascope.model.Bus;
import org.rdmascope.model.Moment;

/**
 * Asks every stage for the results of what is still open, as they stand. Unlike a {@link Review}, it comes whenever a
 * front end likes, so it must change nothing that a final result rests on.
 *
 * @param before how far the analysis had come at the last glance; what has not changed since need not be told again
 * @param into takes the same records as the bus of results
 */
public record Glance(long now, Moment before, Bus into) {
    private static final double STEP = Math.log(1.02);

    public boolean wants(Class<?> result) {
        return into.channel(result).isWanted();
    }

    public boolean isNews(long frame) {
        return frame > before.frame();
    }

    /** Whether a wait that began then has grown by a few percent. A hang may last for days. */
    public boolean hasGrown(long since) {
        return before.time() <= since || steps(now - since) != steps(before.time() - since);
    }

    private static long steps(long nanos) {
        return (long) (Math.log((double) nanos) / STEP);
    }

    public Glance atEverything() {
        return new Glance(now, Moment.NONE, into);
    }
}
