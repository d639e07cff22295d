package org.rdmascope.model;

/** What a frame is to its connection, on any transport. The order is that of {@code rdma.kind}. */
public enum FrameKind {
    /** Of the handshake, the disconnect or other management. */
    SETUP,
    REQUEST,
    /** The data that a READ or atomic asked for. */
    ANSWER,
    ACK,
    /** A NAK that asks for packets again, now or later. */
    RETRY,
    /** A fatal NAK, a Terminate or a rejection. */
    REFUSAL,
    RESET,
    /** A congestion notification. */
    NOTIFICATION;

    public boolean carriesData() {
        return this == REQUEST || this == ANSWER;
    }

    public boolean objects() {
        return this == RETRY || this == REFUSAL || this == RESET;
    }

    /** By the value of the field rdma.kind. */
    @SuppressWarnings("EnumOrdinal") // The grammar lists the kinds in the same order, and a test holds that.
    public static FrameKind numbered(long number) {
        return values()[(int) number];
    }
}
