package org.rdmascope.browse.follow;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Side;
import org.rdmascope.output.data.Content;
import org.rdmascope.output.data.DataOutput;
import org.rdmascope.output.data.DataReader;
import org.rdmascope.output.data.Extract;
import org.rdmascope.store.Interrupts;
import org.rdmascope.store.NumberLog;
import org.rdmascope.store.RecordLog;
import org.rdmascope.store.Scratch;

/** What both ends of a connection sent, on disk. One thread fills it, and any number read its pages meanwhile. */
public final class Conversation implements DataReader.Receiver, Closeable {
    /** A page ends with the piece that takes its hex dump past this. */
    private static final int PAGE_LINES = 4096;

    private static final int PIECE = 4096;

    /** Whose messages are shown. */
    public enum Direction {
        BOTH,
        FROM_ACTIVE,
        FROM_PASSIVE;

        boolean shows(@Nullable Side from) {
            return this == BOTH || from == null || (from == Side.ACTIVE) == (this == FROM_ACTIVE);
        }
    }

    /** The bytes are those that the capture holds. */
    public record Totals(long messages, long bytes) {}

    private static final class Pages {
        final NumberLog firstPieces;
        int lines = PAGE_LINES;

        Pages(NumberLog firstPieces) {
            this.firstPieces = firstPieces;
        }
    }

    private final RecordLog pieces;
    private final Map<Direction, Pages> pages = new EnumMap<>(Direction.class);
    private final Map<Side, Totals> totals = new ConcurrentHashMap<>();
    private final AtomicLong lacks = new AtomicLong();
    private final AtomicLong reached = new AtomicLong();
    private final long room;
    private long used;

    /** It takes no more once it has filled {@code room} bytes of the disk. */
    public Conversation(Scratch scratch, long room) throws IOException {
        this.room = room;
        pieces = scratch.records();
        for (Direction direction : Direction.values()) {
            pages.put(direction, new Pages(scratch.numbers()));
        }
    }

    /** For the thread that fills it. */
    public boolean isFull() {
        return used >= room;
    }

    @Override
    public void extract(Extract message) throws IOException {
        if (isFull()) {
            return;
        }
        put(Piece.words(ConversationLine.Kind.TITLE, message.side(), message.frame(), message.title()));
        if (message.lacksStart()) {
            lack(message, "its start is missing, so offsets count from the first byte that is not");
        }
        long at = 0;
        long held = 0;
        for (Content.Range run : message.runs()) {
            hole(message, at, run.from());
            try (InputStream in = message.content().open(run)) {
                for (at = run.from(); at < run.to(); at += PIECE) {
                    put(new Piece(
                            ConversationLine.Kind.DATA, message.side(), message.frame(), at, in.readNBytes(PIECE)));
                }
            }
            at = run.to();
            held += run.length();
        }
        hole(message, at, message.length());
        if (message.lacksEnd()) {
            lack(message, "its end is missing");
        }
        Totals before = totals(message.side());
        totals.put(message.side(), new Totals(before.messages() + 1, before.bytes() + held));
        reached.accumulateAndGet(message.frame(), Math::max);
    }

    private void hole(Extract message, long from, long to) throws IOException {
        if (from < to) {
            lack(message, "missing: " + new Content.Range(from, to));
        }
    }

    private void lack(Extract message, String words) throws IOException {
        put(Piece.words(ConversationLine.Kind.LACK, message.side(), message.frame(), words));
    }

    @Override
    public void gap(Address sender, long frame) throws IOException {
        put(Piece.words(ConversationLine.Kind.LACK, null, frame, DataOutput.gapInWords(sender, frame)));
    }

    private void put(Piece piece) throws IOException {
        long number = pieces.size();
        byte[] record = piece.record();
        pieces.put(number, record);
        used += record.length;
        lacks.addAndGet(piece.kind() == ConversationLine.Kind.LACK ? 1 : 0);
        for (Direction direction : Direction.values()) {
            Pages own = pages(direction);
            if (direction.shows(piece.from())) {
                if (own.lines >= PAGE_LINES) {
                    own.firstPieces.add(number);
                    own.lines = 0;
                }
                own.lines += piece.lines();
            }
        }
    }

    private Pages pages(Direction direction) {
        return Objects.requireNonNull(pages.get(direction));
    }

    public Totals totals(Side from) {
        return totals.getOrDefault(from, new Totals(0, 0));
    }

    /** How many lines name something that the capture lacks. */
    public long lacks() {
        return lacks.get();
    }

    /** The frame of the latest message so far. */
    public long reached() {
        return reached.get();
    }

    /** Grows while it is filled. */
    public long version() {
        return pieces.size();
    }

    public long pageCount(Direction direction) {
        return pages(direction).firstPieces.size();
    }

    /** The last page that starts before the frame, or else the first. Pages count from 0. */
    public long pageOf(Direction direction, long frame) throws IOException {
        RecordLog.Reader reader = pieces.reader();
        long low = 0;
        for (long high = pageCount(direction) - 1; low < high; ) {
            long middle = (low + high + 1) >>> 1;
            Piece first = Piece.read(reader.get(pages(direction).firstPieces.get(middle)));
            if (first.frame() < frame || (first.frame() == frame && first.kind() == ConversationLine.Kind.TITLE)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** Empty past the last page. Interrupting the thread stops it. */
    public List<ConversationLine> page(Direction direction, long page, boolean asHex) throws IOException {
        PageText text = new PageText(asHex);
        RecordLog.Reader reader = pieces.reader();
        long number = page < pageCount(direction) ? pages(direction).firstPieces.get(page) : Long.MAX_VALUE;
        for (int lines = 0; number < pieces.size() && lines < PAGE_LINES; number++) {
            Interrupts.check();
            Piece piece = Piece.read(reader.get(number));
            if (direction.shows(piece.from())) {
                text.add(piece);
                lines += piece.lines();
            }
        }
        return text.lines();
    }

    @Override
    public void close() throws IOException {
        try (pieces) {
            for (Pages each : pages.values()) {
                each.firstPieces.close();
            }
        }
    }
}
