package org.rdmascope.taps.judge;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The packets that a tap lacks in one part of its time, by their fate. */
final class Stretch {
    private final Map<Fate, Absences> byFate = new EnumMap<>(Fate.class);
    private @Nullable Stretch joined;

    Absences of(Fate fate) {
        return joined != null ? joined.of(fate) : byFate.computeIfAbsent(fate, unused -> new Absences());
    }

    /** Those whose fate is still open follow. */
    void joinTo(Stretch other) {
        byFate.forEach((fate, absences) -> other.of(fate).addAll(absences));
        joined = other;
    }
}
