package org.rdmascope.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands each value to those who asked for its type, in the order in which they asked, on the publisher's thread. */
public final class Bus {
    /** The way to the subscribers of one type. A publisher on the path of every packet looks it up once. */
    public final class Channel<T> {
        private final List<Consumer<? super T>> subscribers = new ArrayList<>(0);

        /** False if making the value would be wasted. */
        public boolean isWanted() {
            return !subscribers.isEmpty();
        }

        public void publish(T value) {
            try {
                for (int i = 0; i < subscribers.size(); i++) {
                    subscribers.get(i).accept(value);
                }
            } catch (RuntimeException e) {
                lastFailure = e;
                throw e;
            }
        }
    }

    private final Map<Class<?>, Channel<?>> channels = new HashMap<>();
    private @Nullable RuntimeException lastFailure;

    public <T> Bus on(Class<T> type, Consumer<? super T> subscriber) {
        channel(type).subscribers.add(subscriber);
        return this;
    }

    @SuppressWarnings("unchecked") // Each channel is filed under its own type.
    public <T> Channel<T> channel(Class<T> type) {
        Channel<?> known = channels.get(type);
        if (known == null) {
            known = new Channel<T>();
            channels.put(type, known);
        }
        return (Channel<T>) known;
    }

    @SuppressWarnings("unchecked") // A value is of its own class.
    public <T> void publish(T value) {
        channel((Class<T>) value.getClass()).publish(value);
    }

    /** Whether a subscriber threw this, as against the publisher. */
    public boolean threw(Throwable failure) {
        return failure == lastFailure;
    }
}
