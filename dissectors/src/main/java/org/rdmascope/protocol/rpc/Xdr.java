package org.rdmascope.protocol.rpc;

import org.rdmascope.packet.dissection.Cursor;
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

    static void skipWords(Cursor in) {
        in.skip(WORD * Math.max(0, word(in)));
    }

    static boolean isReading(Cursor in) {
        return in.state() == Cursor.State.READING;
    }
}
