package org.rdmascope.output.share;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.store.PacketStore;
import org.rdmascope.store.RecordLog;
import org.rdmascope.store.Scratch;
import org.rdmascope.store.StoreReader;

/**
 * The frames of the copy while they are being filled in. Each begins as zeros, and a message that ends in a later frame
 * may still add to it. The recent ones are in memory and the rest on disk.
 */
final class Drafts implements Closeable {
    private static final long HELD_BYTES = 4 << 20;
    private static final int OVERHEAD = 96;

    private final StoreReader originals;
    private final RecordLog log;
    private final RecordLog.Reader stored;
    private final Map<Long, byte[]> held = new LinkedHashMap<>(16, 0.75f, true);
    private long heldBytes;

    Drafts(PacketStore store) throws IOException {
        originals = store.reader();
        log = Scratch.standard().records();
        stored = log.reader();
    }

    /** The frame's bytes, which may be changed until the next call. */
    byte[] edit(long number) throws IOException {
        byte[] draft = held.get(number);
        if (draft == null) {
            draft = load(number);
            makeRoom();
            held.put(number, draft);
            heldBytes += OVERHEAD + draft.length;
        }
        return draft;
    }

    /** A copy of the frame's bytes. */
    byte[] read(long number) throws IOException {
        byte[] draft = held.get(number);
        return draft != null ? draft.clone() : load(number);
    }

    private byte[] load(long number) throws IOException {
        byte[] draft = new byte[originals.frame(number).captured];
        if (number <= log.size()) {
            ByteBuffer record = stored.get(number - 1);
            record.get(draft, 0, record.getInt());
        }
        return draft;
    }

    private void makeRoom() throws IOException {
        for (var oldest = held.entrySet().iterator(); heldBytes > HELD_BYTES; oldest.remove()) {
            Map.Entry<Long, byte[]> entry = oldest.next();
            long index = entry.getKey() - 1;
            while (log.size() < index) {
                log.put(log.size(), withoutTrailingZeros(new byte[0]));
            }
            log.put(index, withoutTrailingZeros(entry.getValue()));
            stored.refresh();
            heldBytes -= OVERHEAD + entry.getValue().length;
        }
    }

    private static byte[] withoutTrailingZeros(byte[] draft) {
        int used = draft.length;
        while (used > 0 && draft[used - 1] == 0) {
            used--;
        }
        return ByteBuffer.allocate(Integer.BYTES + used)
                .putInt(used)
                .put(draft, 0, used)
                .array();
    }

    static boolean isBlank(byte[] bytes, int offset, int length) {
        for (int at = offset; at < offset + length; at++) {
            if (bytes[at] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Where some bytes of an item lie on the wire, counting from the item's first. */
    static List<Span> spans(DissectedFrame packet, int item, int skip, int length) {
        Dissection dissection = packet.dissection();
        int offset = dissection.offset(item) + skip;
        int source = dissection.source(item);
        return source == 0
                ? List.of(new Span(packet.frame().number, offset, length))
                : Span.within(dissection.reassembled().get(source - 1).spans(), offset, length);
    }

    void put(List<Span> spans, byte[] bytes) throws IOException {
        int from = 0;
        for (Span span : spans) {
            System.arraycopy(bytes, from, edit(span.frame()), span.offset(), span.length());
            from += span.length();
        }
    }

    /** Adds bits to those already there, since several headers may describe the same bytes. */
    void merge(List<Span> spans, byte[] bytes) throws IOException {
        int from = 0;
        for (Span span : spans) {
            byte[] draft = edit(span.frame());
            for (int at = span.offset(); at < span.offset() + span.length(); at++) {
                draft[at] |= bytes[from++];
            }
        }
    }

    @Override
    public void close() throws IOException {
        log.close();
    }
}
