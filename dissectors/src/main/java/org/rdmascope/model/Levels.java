package org.rdmascope.model;

/** Quantities that change as the capture goes on, for plots and statistics. */
public final class Levels {
    private Levels() {}

    /** A side's outstanding READs. {@code limit} is the agreed depth, or {@link ReadLimit#UNKNOWN}. */
    public record Reads(int connection, Side reader, Address host, Moment at, int count, int limit) {}

    /** A connection's open commands, without those that wait for an event. */
    public record Commands(int connection, long time, int count) {}

    /** The payload of one message, counted when it ends. */
    public record Moved(long time, long bytes) {}

    /** A sign of congestion. {@code sender} is of the flow that it is about; a pause is about connection 0. */
    public record Congestion(Sign sign, int connection, Side sender, long time) {
        public enum Sign {
            MARK,
            CNP,
            PAUSE
        }
    }
}
