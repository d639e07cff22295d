package org.rdmascope.transport.budget;

import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Tally;

/** A ceiling on one kind of open state in one analysis. Reaching it is counted, and reported as a finding. */
public final class Budget {
    private final String what;
    private final long limit;
    private final Tally reached = new Tally();
    private long used;

    Budget(String what, long limit) {
        this.what = what;
        this.limit = limit;
    }

    public void take(long amount) {
        used += amount;
    }

    public void release(long amount) {
        used -= amount;
    }

    public boolean isExceeded() {
        return used > limit;
    }

    /** Records that state of this connection was given up to stay within the budget. */
    public void reachedAt(Connection connection) {
        connection.partlyAnalysed = true;
        reached.add(connection.lastFrame);
    }

    /** The same, for state that belongs to no known connection. */
    public void reachedIn(long frame) {
        reached.add(frame);
    }

    public String what() {
        return what;
    }

    public long limit() {
        return limit;
    }

    public Tally reached() {
        return reached;
    }
}
