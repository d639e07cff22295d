package org.rdmascope.wire;

import io.kaitai.struct.KaitaiStream;

/** Refuses the parts of Kaitai's stream that flat, fixed-size, read-only headers never use. */
abstract class FixedHeaderStream extends KaitaiStream {
    private static UnsupportedOperationException unused() {
        return new UnsupportedOperationException("not needed to read a fixed-size header");
    }

    @Override
    public final void close() {}

    @Override
    public final void writeS1(byte v) {
        throw unused();
    }

    @Override
    public final void writeS2be(short v) {
        throw unused();
    }

    @Override
    public final void writeS4be(int v) {
        throw unused();
    }

    @Override
    public final void writeS8be(long v) {
        throw unused();
    }

    @Override
    public final void writeS2le(short v) {
        throw unused();
    }

    @Override
    public final void writeS4le(int v) {
        throw unused();
    }

    @Override
    public final void writeS8le(long v) {
        throw unused();
    }

    @Override
    public final void writeF4be(float v) {
        throw unused();
    }

    @Override
    public final void writeF8be(double v) {
        throw unused();
    }

    @Override
    public final void writeF4le(float v) {
        throw unused();
    }

    @Override
    public final void writeF8le(double v) {
        throw unused();
    }

    @Override
    protected final void writeBytesNotAligned(byte[] bytes) {
        throw unused();
    }

    @Override
    public final float readF4be() {
        throw unused();
    }

    @Override
    public final double readF8be() {
        throw unused();
    }

    @Override
    public final float readF4le() {
        throw unused();
    }

    @Override
    public final double readF8le() {
        throw unused();
    }

    @Override
    public final byte[] readBytesFull() {
        throw unused();
    }

    @Override
    public final byte[] readBytesTerm(byte term, boolean include, boolean consume, boolean eosError) {
        throw unused();
    }

    @Override
    public final byte[] readBytesTermMulti(byte[] term, boolean include, boolean consume, boolean eosError) {
        throw unused();
    }

    @Override
    public final KaitaiStream substream(long size) {
        throw unused();
    }

    @Override
    public final boolean isEof() {
        throw unused();
    }

    @Override
    public final long size() {
        throw unused();
    }
}
