package org.rdmascope.diagnosis.datagrams;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rdmascope.diagnosis.CaptureEnded;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.model.Bus;
import org.rdmascope.transport.event.Tick;

/** A bounded table of things that are judged as they stand at each review, and for good when they leave it. */
final class Recent<K, V> {
    /** Entries change their place no more often than this, so that a stream costs one look-up for each packet. */
    private static final long GRAIN_NANOS = 1_000_000_000;

    /** Longer than any pause between two tries. */
    private static final long OVER_NANOS = 60_000_000_000L;

    private static final class Entry<V> {
        final V value;
        long lastTime;

        Entry(V value) {
            this.value = value;
        }
    }

    /** The one that has been unused for longest comes first. */
    private final Map<K, Entry<V>> entries = new LinkedHashMap<>();

    private final Ledger ledger;
    private final int most;
    private final Consumer<V> judge;
    private final Ledger.Tally tally;

    Recent(Ledger ledger, int most, Consumer<V> judge) {
        this.most = most;
        this.ledger = ledger;
        this.judge = judge;
        tally = ledger.follow(this::judgeAll);
    }

    void watch(Bus events) {
        events.on(Tick.class, tick -> {
                    while (!entries.isEmpty()
                            && tick.now() - entries.values().iterator().next().lastTime > OVER_NANOS) {
                        end(entries.keySet().iterator().next());
                    }
                })
                .on(CaptureEnded.class, ended -> judgeAll());
    }

    @Nullable
    V find(K key) {
        Entry<V> entry = entries.get(key);
        return entry == null ? null : entry.value;
    }

    /** The caller is about to change it. */
    V use(K key, Function<K, V> maker) {
        tally.changed();
        Entry<V> entry = entries.get(key);
        if (entry != null && ledger.now() - entry.lastTime < GRAIN_NANOS) {
            return entry.value;
        }
        entries.remove(key);
        if (entry == null) {
            if (entries.size() == most) {
                end(entries.keySet().iterator().next());
            }
            entry = new Entry<>(maker.apply(key));
        }
        entry.lastTime = ledger.now();
        entries.put(key, entry);
        return entry.value;
    }

    void end(K key) {
        Entry<V> entry = entries.remove(key);
        if (entry != null) {
            judge.accept(entry.value);
            tally.changed();
        }
    }

    private void judgeAll() {
        entries.values().forEach(entry -> judge.accept(entry.value));
    }
}
