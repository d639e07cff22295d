package org.rdmascope.grammar.stream;

import io.kaitai.struct.ByteBufferKaitaiStream;
import io.kaitai.struct.KaitaiStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.InflaterInputStream;
import org.rdmascope.packet.dissection.Payload;

/**
 * A message, or a part of one, as a grammar sees it. It has the length that was sent, though the capture may hold less.
 * The static methods are called by the generated code, where {@code Probes} and {@code Repairs} have put them.
 */
public final class MessageStream extends ByteBufferKaitaiStream {
    private final Payload bytes;
    private final Tally tally;

    /** How far the position is past the captured bytes. */
    private int beyond;

    public MessageStream(Payload message) {
        this(message, new Tally(message));
    }

    private MessageStream(Payload bytes, Tally tally) {
        super(ByteBuffer.wrap(bytes.bytes(), bytes.offset(), bytes.captured()).slice());
        this.bytes = bytes;
        this.tally = tally;
    }

    public Tally tally() {
        return tally;
    }

    /** Stands in for a position, and says more. Every turn of a loop comes by here, so none is endless. */
    public static int mark(KaitaiStream io, int elements) {
        MessageStream stream = (MessageStream) io;
        return stream.tally.add(stream.bytes, stream.pos(), stream.bitsLeft, elements);
    }

    /** Keeps a number for the next mark. */
    public static <T> T note(KaitaiStream io, T value) {
        if (value instanceof Number number) {
            ((MessageStream) io).tally.note(number.longValue());
        }
        return value;
    }

    /** The place of the value among the labels of a switch, or -1. */
    public static int caseOf(long value, long... labels) {
        for (int i = 0; i < labels.length; i++) {
            if (labels[i] == value) {
                return i;
            }
        }
        return -1;
    }

    /** A stream over bytes that have just been read, and perhaps processed. */
    public static KaitaiStream over(KaitaiStream io, byte[] content) {
        MessageStream stream = (MessageStream) io;
        return new MessageStream(stream.tally.locate(content, stream.tally.lastRun, "Processed bytes"), stream.tally);
    }

    /** The runtime's own has no limit. */
    public static byte[] inflate(KaitaiStream io, byte[] compressed) {
        Tally tally = ((MessageStream) io).tally;
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
            byte[] inflated = in.readNBytes(tally.bytesLeft() + 1);
            tally.countBytes(inflated.length);
            return inflated;
        } catch (IOException e) {
            throw new IllegalArgumentException("zlib: " + e.getMessage(), e);
        }
    }

    @Override
    public long size() {
        return bytes.length();
    }

    @Override
    public int pos() {
        return super.pos() + beyond;
    }

    @Override
    public boolean isEof() {
        return pos() >= bytes.length() && bitsLeft == 0;
    }

    @Override
    public void seek(int position) {
        seek((long) position);
    }

    @Override
    public void seek(long position) {
        if (position < 0 || position > bytes.length()) {
            throw new Tally.PastTheEnd();
        }
        int held = (int) Math.min(position, bytes.captured());
        super.seek(held);
        beyond = (int) position - held;
    }

    private Payload ahead(long count) {
        if (count < 0 || count > bytes.length() - pos()) {
            throw new Tally.PastTheEnd();
        }
        return bytes.slice(pos(), (int) count);
    }

    private byte[] ran(Payload run, byte[] content) {
        tally.countBytes(content.length);
        tally.lastRun = run;
        return content;
    }

    @Override
    protected byte[] readBytesNotAligned(long count) {
        Payload run = ahead(count);
        if (!run.isWhole()) {
            tally.cut();
            throw new BufferUnderflowException();
        }
        return ran(run, super.readBytesNotAligned(count));
    }

    /** Gives as much as was captured, so that the headers before a snapped payload are read to their end. */
    @Override
    public byte[] readBytesFull() {
        Payload run = ahead(bytes.length() - pos());
        if (!run.isWhole()) {
            tally.cut();
        }
        seek(bytes.length());
        return ran(run, run.toArray());
    }

    @Override
    public byte[] readBytesTerm(byte term, boolean include, boolean consume, boolean eosError) {
        return readBytesTermMulti(new byte[] {term}, include, consume, eosError);
    }

    @Override
    public byte[] readBytesTermMulti(byte[] term, boolean include, boolean consume, boolean eosError) {
        Payload rest = ahead(bytes.length() - pos());
        for (int at = 0; at + term.length <= rest.captured(); at += term.length) {
            if (Arrays.equals(
                    rest.bytes(), rest.offset() + at, rest.offset() + at + term.length, term, 0, term.length)) {
                Payload run = rest.slice(0, at + (include ? term.length : 0));
                seek(pos() + at + (consume ? term.length : 0));
                return ran(run, run.toArray());
            }
        }
        if (eosError) {
            throw new BufferUnderflowException();
        }
        return readBytesFull();
    }

    @Override
    public KaitaiStream substream(long count) {
        Payload run = ahead(count);
        seek(pos() + count);
        return new MessageStream(run, tally);
    }
}
