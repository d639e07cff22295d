package org.rdmascope.transport.iwarp;

import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.packet.dissection.Reassembly;
import org.rdmascope.wire.gen.Headers;

/**
 * Where the markers of one direction lie: every 512 bytes from {@code origin}, a position in the stream. Everything in an
 * FPDU is aligned to 4 bytes, so a marker never splits the length field or the control field.
 */
record Markers(boolean present, long origin) {
    static final Markers NONE = new Markers(false, 0);
    static final int INTERVAL = 512;
    static final int SIZE = Headers.MPA_MARKER.size();

    boolean isAt(long position) {
        return present && Math.floorMod(position - origin, INTERVAL) == 0;
    }

    /** How many stream bytes hold {@code length} bytes of an FPDU that starts at {@code position}. */
    int streamLength(long position, int length) {
        if (!present) {
            return length;
        }
        int beforeFirst = Math.floorMod(origin - position, INTERVAL);
        int content = INTERVAL - SIZE;
        return length <= beforeFirst ? length : length + SIZE * ((length - beforeFirst + content - 1) / content);
    }

    /** The bytes without their markers. */
    Payload strip(Payload raw, long position) {
        int beforeFirst = present ? Math.floorMod(origin - position, INTERVAL) : raw.length();
        if (beforeFirst >= raw.length()) {
            return raw;
        }
        Reassembly plain = new Reassembly("FPDU without its markers", raw.length());
        plain.append(raw.slice(0, beforeFirst));
        for (int at = beforeFirst + SIZE; at < raw.length(); at += INTERVAL) {
            plain.append(raw.slice(at, INTERVAL - SIZE));
        }
        return plain.payload();
    }
}
