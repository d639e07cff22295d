package org.rdmascope.source.live;

import java.io.IOException;

/** An open source, which one thread empties into an outlet. */
interface Feed {
    /** Returns when the source ends, when the outlet wants no more, or soon after {@link #stop}. Then all is released. */
    void run(Outlet outlet) throws IOException;

    /** Asks, from another thread, to hand over what has been captured and end. A read may stay blocked all the same. */
    void stop();

    /** After a stop: whether it still holds packets from before, and will end by itself once they are taken. */
    default boolean isDraining() {
        return false;
    }

    /** Releases what can be released without the reading thread, which may be blocked or may never have run. */
    void abandon();

    /**
     * The time, on the packets' clock, up to which the outlet has had every packet.
     *
     * @return {@link Intake#NEVER} if that is not known
     */
    long quietUntil();
}
