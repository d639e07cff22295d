package org.rdmascope.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.rdmascope.packet.decode.PacketDecoder;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;

/** Reads frames from a store, on one thread. It decodes their bytes again and never runs a tracker. */
public final class StoreReader {
    private final PacketStore store;
    private final PacketDecoder decoder;
    private final Windows frames;
    private final Windows notes;
    private final OriginLog.Reader origins;
    private final Frame frame = new Frame();
    private final Dissection dissection = new Dissection(true);
    private final DissectedFrame packet = new DissectedFrame();

    /** A page of the index, after the last row of the page before, whose time the first row needs. */
    private final ByteBuffer rows = ByteBuffer.allocate((PacketStore.ROWS_PER_PAGE + 1) * IndexEntry.SIZE);

    private long firstRow;
    private int rowCount;
    private long page = -1;
    private int stamp;
    private long[] chain = new long[8];

    StoreReader(PacketStore store) {
        this.store = store;
        decoder = new PacketDecoder(store.options.otherRocePorts(), store.options.checkCrcs());
        frames = new Windows(store.frames);
        notes = new Windows(store.notes);
        origins = store.origins.reader();
        dissection.use(store.grammarFields());
    }

    /** The frame with everything known about it so far. The result is reused by the next call. */
    public DissectedFrame read(long number) throws IOException {
        int row = load(number);
        dissection.clear();
        decoder.decode(frame, dissection);
        addNotes(rows.getLong(row + IndexEntry.NOTE));
        return packet.set(
                frame, dissection, store.firstTime(), IndexEntry.time(rows, Math.max(0, row - IndexEntry.SIZE)));
    }

    public GrammarFields grammarFields() {
        return store.grammarFields();
    }

    /** The frame alone, which is quicker. The result is reused by the next call. */
    public Frame frame(long number) throws IOException {
        load(number);
        return frame;
    }

    /** Returns where the frame's row is in {@link #rows}. */
    private int load(long number) throws IOException {
        long row = Objects.checkIndex(number - 1, store.count());
        long wanted = row / PacketStore.ROWS_PER_PAGE;
        int current = store.stamp(wanted);
        if (wanted != page || current != stamp || row >= firstRow + rowCount) {
            page = wanted;
            stamp = current;
            firstRow = Math.max(0, wanted * PacketStore.ROWS_PER_PAGE - 1);
            rowCount = store.index.read(firstRow * IndexEntry.SIZE, rows.array(), rows.capacity()) / IndexEntry.SIZE;
        }
        int at = (int) (row - firstRow) * IndexEntry.SIZE;
        IndexEntry.read(rows, at, frame);
        ByteBuffer bytes = frames.at(frame.position, frame.captured);
        frame.number = number;
        origins.fill(rows.getLong(at + IndexEntry.ORIGIN), frame);
        if (!store.editedComments.isEmpty()) {
            frame.comments = store.editedComments.getOrDefault(number, frame.comments);
        }
        frame.bytes = bytes.array();
        frame.offset = bytes.arrayOffset() + bytes.position();
        return at;
    }

    /** Notes are linked from the newest back, and are added from the oldest on. */
    private void addNotes(long newest) throws IOException {
        int length = 0;
        for (long position = newest; position != IndexEntry.NO_NOTE; ) {
            if (length == chain.length) {
                chain = Arrays.copyOf(chain, 2 * length);
            }
            chain[length++] = position;
            long distance = NoteCodec.distanceBack(note(position));
            position = distance == 0 ? IndexEntry.NO_NOTE : position - distance;
        }
        while (length > 0) {
            NoteCodec.decode(note(chain[--length]), dissection);
        }
    }

    private ByteBuffer note(long position) throws IOException {
        return notes.at(position, notes.at(position, Integer.BYTES).getInt());
    }
}
