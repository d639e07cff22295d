package org.rdmascope.transport.budget;

/**
 * How much open state one analysis may keep in this JVM's heap. The budgets only estimate their bytes, and other analyses
 * may share the heap, so the allowance is raised step by step, each time by a part of the room that is really left.
 */
final class HeapAllowance {
    /** The rest is for state that has no budget, for rows that wait to be sorted, and for the collector to work in. */
    private static final double USABLE = 0.6;

    private final long heap = Runtime.getRuntime().maxMemory();
    private long estimate;
    private long allowance = heap / 16;
    private boolean full;
    private long givenUpSinceMeasuring;

    long heap() {
        return heap;
    }

    /** What each budget may use however full the heap is, so that one kind of state cannot starve the others. */
    long guaranteed() {
        return heap / 64;
    }

    void add(long bytes) {
        estimate += bytes;
    }

    void gaveUp(long bytes) {
        givenUpSinceMeasuring += bytes;
    }

    boolean isExceeded() {
        // What takes the place of state that was given up may be larger than it, so a full heap is measured again too.
        if (estimate > allowance && (!full || givenUpSinceMeasuring > heap / 4)) {
            measure();
        }
        return estimate > allowance;
    }

    private void measure() {
        long leastRoom = heap / 32;
        if (room() < leastRoom) {
            System.gc(); // Only this tells garbage from state.
        }
        long room = room();
        full = room < leastRoom;
        allowance = full ? estimate - 1 + Math.min(0, room) : estimate + room / 3;
        givenUpSinceMeasuring = 0;
    }

    private long room() {
        Runtime runtime = Runtime.getRuntime();
        return (long) (USABLE * (double) heap) - (runtime.totalMemory() - runtime.freeMemory());
    }
}
