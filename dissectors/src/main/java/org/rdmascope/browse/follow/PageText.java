package org.rdmascope.browse.follow;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.HexLines;
import org.rdmascope.packet.fields.TextBuffer;

/** Makes the lines of one page from its pieces. */
final class PageText {
    private static final int DIGITS = 8;
    private static final int WIDEST_TEXT = 112;

    private final boolean asHex;
    private final List<ConversationLine> lines = new ArrayList<>();
    private final StringBuilder unfinished = new StringBuilder();
    private @Nullable Piece last;

    PageText(boolean asHex) {
        this.asHex = asHex;
    }

    void add(Piece piece) {
        if (last == null && piece.kind() == ConversationLine.Kind.DATA) {
            line(
                    ConversationLine.Kind.TITLE,
                    piece,
                    "continued from frame " + piece.frame() + ", at byte " + piece.offset());
        }
        if (piece.kind() != ConversationLine.Kind.DATA) {
            endText();
            line(piece.kind(), piece, new String(piece.bytes(), StandardCharsets.UTF_8));
        }
        last = piece;
        if (piece.kind() == ConversationLine.Kind.DATA && asHex) {
            TextBuffer dump = new TextBuffer();
            HexLines.append(piece.bytes(), 0, piece.bytes().length, piece.offset(), DIGITS, dump);
            dump.toString().lines().forEach(text -> line(piece.kind(), piece, text));
        } else if (piece.kind() == ConversationLine.Kind.DATA) {
            addText(piece);
        }
    }

    /** As in Wireshark, a dot stands for each byte that is not printable ASCII. */
    private void addText(Piece piece) {
        for (byte value : piece.bytes()) {
            if (value != '\n') {
                unfinished.append(value >= ' ' && value < 0x7f ? (char) value : '.');
            }
            if (value == '\n' || unfinished.length() == WIDEST_TEXT) {
                line(piece.kind(), piece, unfinished.toString());
                unfinished.setLength(0);
            }
        }
    }

    private void endText() {
        if (last != null && !unfinished.isEmpty()) {
            line(ConversationLine.Kind.DATA, last, unfinished.toString());
            unfinished.setLength(0);
        }
    }

    private void line(ConversationLine.Kind kind, Piece of, String text) {
        lines.add(new ConversationLine(kind, of.from(), of.frame(), text));
    }

    List<ConversationLine> lines() {
        endText();
        return lines;
    }
}
