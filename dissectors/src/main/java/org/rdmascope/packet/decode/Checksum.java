package org.rdmascope.packet.decode;

/** The outcome of a CRC check. */
public enum Checksum {
    BAD(0),
    GOOD(1),
    NOT_CHECKABLE(2);

    private final int fieldValue;

    Checksum(int fieldValue) {
        this.fieldValue = fieldValue;
    }

    public static Checksum of(boolean matches) {
        return matches ? GOOD : BAD;
    }

    public int fieldValue() {
        return fieldValue;
    }
}
