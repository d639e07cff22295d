package org.rdmascope.packet.filter;

/** A display filter that cannot be compiled. The message is one line, and the place is a range of its characters. */
public final class FilterException extends Exception {
    private static final long serialVersionUID = 1;

    private final int start;
    private final int end;

    FilterException(String message, int start, int end) {
        super(message);
        this.start = start;
        this.end = end;
    }

    public int start() {
        return start;
    }

    /** Just past the last character at fault; equal to {@link #start} where something is missing. */
    public int end() {
        return end;
    }
}
