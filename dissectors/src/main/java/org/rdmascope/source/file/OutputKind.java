package org.rdmascope.source.file;

/** What an output holds, which decides what it may replace and who may read it. */
public enum OutputKind {
    CAPTURE,

    /** A capture without payloads. */
    SHARED_CAPTURE,

    /** Fields of the user's choice, which may be payloads. */
    PACKET_FIELDS,

    /** Anything else, such as a report or a table. */
    TEXT_OR_TABLE;

    boolean isCapture() {
        return this == CAPTURE || this == SHARED_CAPTURE;
    }

    boolean holdsPayloads() {
        return this == CAPTURE || this == PACKET_FIELDS;
    }
}
