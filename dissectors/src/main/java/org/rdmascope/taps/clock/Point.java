package org.rdmascope.taps.clock;

/** One packet that two taps saw: when, and the second tap's time for it minus the first's. Both are relative. */
record Point(long time, long difference) {
    double above(double slope) {
        return (double) difference - slope * (double) time;
    }
}
