package org.rdmascope.browse.follow;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;
import org.rdmascope.packet.fields.HexLines;
import org.rdmascope.text.Words;

/**
 * A small part of a conversation, as it is kept.
 *
 * @param from null for a gap, which every page shows
 * @param frame the first of its message
 * @param offset of data, in its message
 * @param bytes the data, or else words in UTF-8
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Piece(ConversationLine.Kind kind, @Nullable Side from, long frame, long offset, byte[] bytes) {
    private static final int HEAD = 2 + 2 * Long.BYTES;
    private static final List<ConversationLine.Kind> KINDS = List.of(ConversationLine.Kind.values());
    private static final List<Side> SIDES = List.of(Side.values());

    static Piece words(ConversationLine.Kind kind, @Nullable Side from, long frame, String words) {
        return new Piece(kind, from, frame, 0, Words.printable(words).getBytes(StandardCharsets.UTF_8));
    }

    static Piece read(ByteBuffer record) {
        ConversationLine.Kind kind = KINDS.get(record.get());
        int side = record.get();
        long frame = record.getLong();
        long offset = record.getLong();
        byte[] bytes = new byte[record.getInt()];
        record.get(bytes);
        return new Piece(kind, side < 0 ? null : SIDES.get(side), frame, offset, bytes);
    }

    byte[] record() {
        return ByteBuffer.allocate(HEAD + Integer.BYTES + bytes.length)
                .put((byte) KINDS.indexOf(kind))
                .put((byte) (from == null ? -1 : SIDES.indexOf(from)))
                .putLong(frame)
                .putLong(offset)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    /** How many it takes in a hex dump. */
    int lines() {
        return kind == ConversationLine.Kind.DATA ? (bytes.length + HexLines.PER_LINE - 1) / HexLines.PER_LINE : 1;
    }
}
