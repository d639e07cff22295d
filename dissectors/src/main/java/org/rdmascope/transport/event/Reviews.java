package org.rdmascope.transport.event;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Bus;

/**
 * Lets a stage tell what it would report if the capture ended now. Such facts go only to {@link #soFar}, and take the place of
 * those from the same {@link Review} before.
 */
public final class Reviews {
    /** Each review begins with its {@link Review}, which the facts follow. */
    public final Bus soFar = new Bus();

    private final Bus.Channel<Review> turns = soFar.channel(Review.class);
    private final Bus events;
    private @Nullable Review current;

    public Reviews(Bus events) {
        this.events = events;
    }

    public void run(Review review, Runnable telling) {
        Review outer = current;
        current = review;
        try {
            turns.publish(review);
            telling.run();
        } finally {
            current = outer;
        }
    }

    /** What was under review has ended, and its final facts are told. */
    public void end(Review review) {
        turns.publish(review);
    }

    /** Null unless a review is running. */
    public @Nullable Review current() {
        return current;
    }

    /** A final event, unless a review is running. */
    public void publish(Object fact) {
        (current == null ? events : soFar).publish(fact);
    }
}
