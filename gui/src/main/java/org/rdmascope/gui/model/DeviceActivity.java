package org.rdmascope.gui.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import org.rdmascope.source.live.Device;

/** The capture devices, each with its recent packets a second. It reads counters only, and opens no device. */
public final class DeviceActivity {
    public static final int SAMPLES = 40;

    /** {@code rates} is empty where the device has no counters; the newest is last. */
    public record Entry(Device device, List<Long> rates) {}

    public final ObservableList<Entry> entries = FXCollections.observableArrayList();
    public final BooleanProperty listed = new SimpleBooleanProperty();

    private record Sample(long nanos, Map<Device, OptionalLong> counts) {}

    private final Supplier<List<Device>> lister;
    private final Function<Device, OptionalLong> counter;
    private final Lane lane;
    private @Nullable Sample last;

    public DeviceActivity(
            Supplier<List<Device>> lister, Function<Device, OptionalLong> counter, Background background) {
        this.lister = lister;
        this.counter = counter;
        lane = new Lane(background, "Listing devices");
    }

    /** The first call lists the devices. */
    public void sample() {
        if (lane.isBusy()) {
            return;
        }
        Sample before = last;
        lane.run(
                () -> {
                    Map<Device, OptionalLong> counts = new LinkedHashMap<>();
                    (before == null ? lister.get() : before.counts().keySet())
                            .forEach(device -> counts.put(device, counter.apply(device)));
                    return new Sample(System.nanoTime(), counts);
                },
                now -> {
                    last = now;
                    if (before == null) {
                        entries.setAll(now.counts().keySet().stream()
                                .map(device -> new Entry(device, List.of()))
                                .toList());
                        listed.set(true);
                    } else {
                        for (int i = 0; i < entries.size(); i++) {
                            entries.set(i, advanced(entries.get(i), before, now));
                        }
                    }
                });
    }

    private static Entry advanced(Entry entry, Sample before, Sample now) {
        OptionalLong from = before.counts().getOrDefault(entry.device(), OptionalLong.empty());
        OptionalLong to = now.counts().getOrDefault(entry.device(), OptionalLong.empty());
        if (from.isEmpty() || to.isEmpty()) {
            return entry;
        }
        long rate = Math.round((double) Math.max(0, to.getAsLong() - from.getAsLong())
                * 1e9
                / (double) Math.max(1, now.nanos() - before.nanos()));
        return new Entry(
                entry.device(),
                Stream.concat(entry.rates().stream().skip(entry.rates().size() / SAMPLES), Stream.of(rate))
                        .toList());
    }
}
