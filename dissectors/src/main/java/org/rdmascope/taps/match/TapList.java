package org.rdmascope.taps.match;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.path.TapsResult;
import org.rdmascope.packet.decode.Mirror;
import org.rdmascope.source.Frame;
import org.rdmascope.source.Lane;

/** The taps that have shown a packet which could be RDMA, and their names. */
public final class TapList {
    private static final int MOST = 4096;

    private record Key(
            @Nullable Lane lane, int interfaceId, @Nullable Mirror mirror) {
        // Written out because the generated ones are slow to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && Objects.equals(lane, that.lane)
                    && interfaceId == that.interfaceId
                    && Objects.equals(mirror, that.mirror);
        }

        @Override
        public int hashCode() {
            return Objects.hash(lane, interfaceId, mirror);
        }
    }

    private final Map<Key, Tap> taps = new LinkedHashMap<>();
    private final Map<String, List<Tap>> byFile = new HashMap<>();
    private @Nullable Tap last;
    private @Nullable Tap beforeLast;

    /** Null if it has shown no such packet yet. */
    public @Nullable Tap find(Frame frame, @Nullable Mirror mirror) {
        Tap newest = last;
        if (newest != null && newest.took(frame, mirror)) {
            return newest;
        }
        Tap found = beforeLast != null && beforeLast.took(frame, mirror)
                ? beforeLast
                : taps.get(new Key(frame.lane, frame.origin.interfaceId(), mirror));
        if (found != null) {
            beforeLast = newest;
            last = found;
        }
        return found;
    }

    /** Null if there are too many. */
    public @Nullable Tap findOrAdd(Frame frame, @Nullable Mirror mirror) {
        Tap tap = find(frame, mirror);
        if (tap == null && taps.size() < MOST) {
            tap = new Tap(taps.size(), frame, mirror);
            taps.put(new Key(frame.lane, frame.origin.interfaceId(), mirror), tap);
            List<Tap> siblings = byFile.computeIfAbsent(tap.file(), unused -> new ArrayList<>());
            siblings.add(tap);
            // Only the first changes its name when others come.
            siblings.get(0).name = name(siblings.get(0), siblings);
            tap.name = name(tap, siblings);
        }
        return tap;
    }

    private static String name(Tap tap, List<Tap> siblings) {
        StringJoiner name = new StringJoiner(" ");
        if (!tap.file().isEmpty()) {
            name.add(tap.file());
        }
        int id = tap.origin.interfaceId();
        boolean mirrored = tap.mirror != null && siblings.size() > 1;
        if (siblings.stream().anyMatch(other -> other.origin.interfaceId() != id)
                || (tap.file().isEmpty() && !mirrored)) {
            String called = tap.origin.interfaceName();
            boolean unique = called != null
                    && siblings.stream()
                            .noneMatch(other ->
                                    other.origin.interfaceId() != id && called.equals(other.origin.interfaceName()));
            name.add(unique ? called : "interface " + id);
        }
        return (mirrored ? name.add(String.valueOf(tap.mirror)) : name).toString();
    }

    public int size() {
        return taps.size();
    }

    List<TapsResult.Tap> results() {
        return taps.values().stream()
                .map(tap -> new TapsResult.Tap(tap.name, tap.packets, tap.shares))
                .toList();
    }
}
