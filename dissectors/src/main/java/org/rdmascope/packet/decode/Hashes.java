package org.rdmascope.packet.decode;

/** Hashes of header fields, quick enough for every packet. */
public final class Hashes {
    private Hashes() {}

    public static long mix(long hash, long value) {
        long mixed = (hash * 0xbf58476d1ce4e5b9L + value) * 0x9e3779b97f4a7c15L;
        return mixed ^ mixed >>> 29;
    }
}
