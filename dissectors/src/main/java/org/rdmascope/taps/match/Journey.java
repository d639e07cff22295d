package org.rdmascope.taps.match;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One transmission of a packet, or of a run of TCP bytes that no tap divides, with its sighting at each tap. */
@SuppressWarnings("NullAway.Init")
final class Journey {
    private @Nullable Sighting[] sightings = new Sighting[2];

    Flow flow;

    /** The set of slots that have a sighting. */
    long slots;

    /** Of TCP bytes; otherwise both are 0. */
    long start;

    long end;
    boolean settled;

    /** Whether it is about to be settled. */
    boolean due;

    /** For {@link PacketMatcher}'s table. */
    long place;

    @Nullable
    Journey next;

    Journey begin(Flow of, long from, long to) {
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            sightings[Long.numberOfTrailingZeros(rest)] = null;
        }
        slots = 0;
        flow = of;
        start = from;
        end = to;
        settled = false;
        due = false;
        return this;
    }

    boolean isBytes() {
        return end > start;
    }

    boolean has(int slot) {
        return (slots >>> slot & 1) != 0;
    }

    @Nullable
    Sighting find(int slot) {
        return has(slot) ? sightings[slot] : null;
    }

    /** That of the lowest slot in a set, all of which must have one. */
    Sighting first(long set) {
        return Objects.requireNonNull(sightings[Long.numberOfTrailingZeros(set)]);
    }

    Sighting any() {
        return first(slots);
    }

    void add(Sighting sighting) {
        if (sighting.slot >= sightings.length) {
            sightings = Arrays.copyOf(sightings, sighting.slot + 1);
        }
        sightings[sighting.slot] = sighting;
        slots |= 1L << sighting.slot;
        // In the order of their bytes.
        int at = sighting.open.size();
        while (at > 0 && sighting.open.get(at - 1).start > start) {
            at--;
        }
        sighting.open.add(at, this);
    }

    /** How far into a sighting's payload this part starts. */
    int skipIn(Sighting sighting) {
        return isBytes() ? (int) (start - sighting.start) : 0;
    }

    int bytesIn(Sighting sighting) {
        return isBytes() ? (int) (end - start) : sighting.length;
    }

    int capturedIn(Sighting sighting) {
        return Math.max(0, Math.min(bytesIn(sighting), sighting.captured - skipIn(sighting)));
    }

    /** Whether the two copies differ where no router may change them. */
    boolean differs(Sighting one, Sighting other) {
        if (one.trimmed != other.trimmed
                || (one.crc > 0
                        && other.crc > 0
                        && (one.crc != other.crc
                                || one.identification != other.identification
                                || one.extensions != other.extensions))) {
            return true;
        }
        int common = Math.min(capturedIn(one), capturedIn(other));
        int here = one.offset + skipIn(one);
        int there = other.offset + skipIn(other);
        return common > 0
                && !Arrays.equals(one.frame.bytes, here, here + common, other.frame.bytes, there, there + common);
    }
}
