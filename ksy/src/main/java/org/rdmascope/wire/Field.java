package org.rdmascope.wire;

/**
 * A name that can be filtered on and printed. Several headers may hold the same field.
 *
 * @param id the position in {@code Fields.ALL}, or after it for a field of the user's; it changes between builds, so it is never stored beyond a run
 * @param hexDigits the padded width of a number shown in hexadecimal, or 0 for decimal
 * @param protocol the name of the protocol that it belongs to, or empty
 * @param summary its part of the summary line when it stands by itself, or empty; for a protocol, its short name
 */
public record Field(
        int id,
        String name,
        String label,
        Kind kind,
        int bits,
        int hexDigits,
        ValueNames names,
        String protocol,
        String summary) {
    public enum Kind {
        PROTOCOL,
        /** Present or absent, with no value. */
        LABEL,
        UNSIGNED,
        SIGNED,
        /** The bits of a double. */
        REAL,
        FLAG,
        /** The number of another frame. */
        FRAME,
        /** Nanoseconds since 1970. */
        TIME,
        /** Signed nanoseconds. */
        DURATION,
        BYTES,
        TEXT,
        MAC,
        IPV4,
        IPV6;

        /** Whether a value is a run of bytes. Every other value is a number. */
        public boolean isBytes() {
            return this == PROTOCOL || this == BYTES || this == TEXT || this == IPV6;
        }
    }
}
