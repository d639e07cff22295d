package org.rdmascope.gui.model;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The part of an axis that is in view. Until the user zooms, it is the whole axis, also as that grows. */
public final class Zoom {
    public record Interval(long from, long to) {
        public long length() {
            return to - from;
        }

        /** 0 is its start and 1 its end. */
        public long at(double fraction) {
            return from + Math.round(fraction * (double) length());
        }

        public double fractionOf(long value) {
            return (double) (value - from) / (double) length();
        }
    }

    private static final long SHORTEST = 1000;

    public final ObjectProperty<Interval> shown = new SimpleObjectProperty<>(new Interval(0, SHORTEST));

    private Interval whole = shown.get();

    public Interval whole() {
        return whole;
    }

    void setWhole(long from, long to) {
        boolean showedAll = !isZoomed();
        whole = new Interval(from, Math.max(to, from + SHORTEST));
        if (showedAll) {
            reset();
        } else {
            show(shown.get().from(), shown.get().to());
        }
    }

    public boolean isZoomed() {
        return !shown.get().equals(whole);
    }

    public void reset() {
        show(whole.from(), whole.to());
    }

    public void show(long from, long to) {
        long length = Math.min(whole.length(), Math.max(SHORTEST, to - from));
        long start = Math.max(whole.from(), Math.min(from, whole.to() - length));
        Interval next = new Interval(start, start + length);
        if (!next.equals(shown.get())) {
            shown.set(next);
        }
    }

    /** A factor below 1 zooms in. What is at that fraction of the width stays there. */
    public void scale(double factor, double around) {
        Interval now = shown.get();
        long length = Math.max(SHORTEST, Math.round((double) now.length() * factor));
        long from = now.at(around) - Math.round(around * (double) length);
        show(from, from + length);
    }

    /** By a fraction of the width. */
    public void pan(double fraction) {
        show(shown.get().at(fraction), shown.get().at(fraction) + shown.get().length());
    }

    /** Brings a value to the middle, unless it is in view. */
    void reveal(long value) {
        Interval now = shown.get();
        if (value < now.from() || value > now.to()) {
            show(value - now.length() / 2, value - now.length() / 2 + now.length());
        }
    }
}
