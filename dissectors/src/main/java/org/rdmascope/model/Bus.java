package org.rdmascope.model;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands each value to those who asked for its type, in the order in which they asked, on the publisher's thread. */
public final class Bus {
    /** The way to the subscribers of one type. A publisher on the path of every packet looks it up once. */
    public final class Channel<T> {
        @SuppressWarnings("unchecked") // An empty array holds nothing of a wrong type.
        private Consumer<? super T>[] subscribers = (Consumer<? super T>[]) new Consumer<?>[0];

        /** False if making the value would be wasted. */
        public boolean isWanted() {
            return subscribers.length > 0;
        }

        public void publish(T value) {
            try {
                for (Consumer<? super T> subscriber : subscribers) {
                    subscriber.accept(value);
                }
            } catch (RuntimeException e) {
                lastFailure = e;
                throw e;
            }
        }
    }

    private final IdentityHashMap<Class<?>, Channel<?>> channels = new IdentityHashMap<>();
    private @Nullable RuntimeException lastFailure;

    public <T> Bus on(Class<T> type, Consumer<? super T> subscriber) {
        Channel<T> channel = channel(type);
        channel.subscribers = Arrays.copyOf(channel.subscribers, channel.subscribers.length + 1);
        channel.subscribers[channel.subscribers.length - 1] = subscriber;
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

    /** To those who asked for its very class. For a subclass's value, use the {@link #channel} of the type. */
    @SuppressWarnings("unchecked") // A value is of its own class.
    public <T> void publish(T value) {
        channel((Class<T>) value.getClass()).publish(value);
    }

    /** Whether a subscriber threw this, as against the publisher. */
    public boolean threw(Throwable failure) {
        return failure == lastFailure;
    }
}
