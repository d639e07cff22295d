package org.rdmascope.protocol.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.protocol.spi.FileNames;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Rpc;

/** Steps over the XDR items that have no fixed size, without recording them. */
final class Xdr {
    /** What {@link #word} gives once the cursor has stopped. */
    static final long MISSING = -1;

    static final int WORD = 4;

    private Xdr() {}

    static long word(Cursor in) {
        Rpc.XdrWord word = in.peek(Headers.XDR_WORD);
        if (word == null) {
            if (in.remaining() < WORD) {
                in.malformed("it ends before its last item");
            } else {
                in.cut("an XDR item");
            }
            return MISSING;
        }
        in.enter(Headers.XDR_WORD);
        return word.value();
    }

    /** The mark before an optional item, or before the next item of a list. */
    static boolean follows(Cursor in) {
        long mark = word(in);
        if (mark > 1) {
            in.malformed("an XDR mark is neither 0 nor 1");
        }
        return mark == 1;
    }

    static long padded(long length) {
        return (length + WORD - 1) & -WORD;
    }

    static void skipOpaque(Cursor in) {
        in.skip(padded(Math.max(0, word(in))));
    }

    /** Records a counted item as the field's value, and returns its bytes. */
    static Payload opaque(Cursor in, Field field) {
        long length = Math.max(0, word(in));
        Payload bytes = length > in.remaining() || !isReading(in) ? Payload.EMPTY : in.ahead((int) length);
        if (bytes.length() > 0) {
            in.dissection().addBytes(field, bytes);
        }
        in.skip(padded(length));
        return bytes;
    }

    static @Nullable String name(Cursor in, Field field) {
        return FileNames.text(opaque(in, field), UTF_8);
    }

    /** The CRC of a file handle, by which Wireshark names it too. {@link #MISSING} if it is cut. */
    static long handle(Cursor in) {
        Payload handle = opaque(in, Fields.NFS_FHANDLE);
        if (handle.length() == 0 || !handle.isWhole()) {
            return MISSING;
        }
        CRC32 crc = new CRC32();
        crc.update(handle.bytes(), handle.offset(), handle.length());
        in.dissection().addNumber(Fields.NFS_FH_HASH, crc.getValue());
        return crc.getValue();
    }

    /**
     * Steps over a file's data, which is inline or in a chunk. False unless the room that is left and the transport header
     * agree on which, since what follows may then be the data itself.
     */
    static boolean skipData(Cursor in, long length, boolean hasChunk) {
        boolean fits = length <= in.remaining();
        if (fits && !hasChunk) {
            in.skip(Math.min(padded(length), in.remaining()));
        }
        return length == 0 || fits != hasChunk;
    }

    static void skipWords(Cursor in) {
        in.skip(WORD * Math.max(0, word(in)));
    }

    static boolean isReading(Cursor in) {
        return in.state() == Cursor.State.READING;
    }
}
