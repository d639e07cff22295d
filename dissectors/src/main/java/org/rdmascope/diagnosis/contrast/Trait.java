package org.rdmascope.diagnosis.contrast;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Value;

/** One value of an attribute, or a range of its values. */
sealed interface Trait {
    Attribute attribute();

    boolean fits(Case trial);

    Sentence phrase();

    record Equal(Attribute attribute, Value value) implements Trait {
        @Override
        public boolean fits(Case trial) {
            return attribute.valuesOf(trial).contains(value);
        }

        @Override
        public Sentence phrase() {
            return Sentence.of(attribute.phrase).with(value);
        }
    }

    /** A bound is left out if no trial lies beyond it. */
    record Range(Attribute attribute, Value.@Nullable Quantity least, Value.@Nullable Quantity most) implements Trait {
        @Override
        public boolean fits(Case trial) {
            return attribute.valuesOf(trial).stream()
                    .mapToLong(Trait::number)
                    .anyMatch(number ->
                            (least == null || number >= least.number()) && (most == null || number <= most.number()));
        }

        @Override
        public Sentence phrase() {
            Sentence from = Sentence.of(attribute.phrase).with(least != null ? least : Objects.requireNonNull(most));
            return least == null
                    ? from.and(" or less")
                    : most == null
                            ? from.and(" or more")
                            : least.equals(most) ? from : from.and(" to {most}").with(most);
        }
    }

    /** Places that come round again. */
    sealed interface Pattern extends Trait {
        long period();

        boolean holds(long place);

        @Override
        default boolean fits(Case trial) {
            return attribute().valuesOf(trial).stream().anyMatch(value -> holds(number(value)));
        }
    }

    /** The same stretch of each period, as the blocks of one disk of a stripe are. It may wrap around. */
    record Periodic(Attribute attribute, long period, long first, long last) implements Pattern {
        @Override
        public boolean holds(long place) {
            return Math.floorMod(place - first, period) <= Math.floorMod(last - first, period);
        }

        @Override
        public Sentence phrase() {
            return Sentence.of(attribute.phrase)
                    .number(first)
                    .and(" to {most} of every {period}")
                    .number(last)
                    .number(period);
        }
    }

    record Unaligned(Attribute attribute, long period) implements Pattern {
        @Override
        public boolean holds(long place) {
            return place % period != 0;
        }

        @Override
        public Sentence phrase() {
            return Sentence.of("at " + (attribute == Attribute.BLOCK ? "an LBA" : "an offset")
                            + " that is no multiple of {period}")
                    .number(period);
        }
    }

    static long number(Value quantity) {
        return ((Value.Quantity) quantity).number();
    }
}
