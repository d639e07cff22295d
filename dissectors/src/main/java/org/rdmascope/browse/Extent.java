package org.rdmascope.browse;

/** Some frames of one connection or, with connection 0, of any. */
public record Extent(int connection, long first, long last) {
    public static final Extent ALL = frames(0, Long.MAX_VALUE);

    public static Extent frames(long first, long last) {
        return new Extent(0, first, last);
    }

    static Extent at(int connection, long frame) {
        return new Extent(connection, frame, frame);
    }

    /** Whether the other has frames among these, and is of this connection if one is named. */
    public boolean meets(Extent other) {
        return first <= other.last && other.first <= last && (connection == 0 || connection == other.connection);
    }

    public Extent within(Extent other) {
        return new Extent(connection, Math.max(first, other.first), Math.min(last, other.last));
    }
}
