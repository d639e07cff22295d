package org.rdmascope.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.rdmascope.store.Varints.number;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.wire.Field;

/**
 * The stored form of what trackers add to a frame. A record is its length, the distance back to the frame's previous
 * record (0 for none), its reassembled sources and its items; numbers take as many bytes as they need.
 */
final class NoteCodec {
    private final Varints out = new Varints();

    /** Makes the record for the items from {@code first} on, and returns its length. */
    int encode(Dissection dissection, int first, long distanceBack) {
        out.buffer().clear().position(Integer.BYTES);
        out.put(distanceBack);
        List<Dissection.Source> sources = dissection.reassembled();
        out.put(sources.size());
        for (int i = 0; i < sources.size(); i++) {
            Dissection.Source source = sources.get(i);
            put(source.label().getBytes(UTF_8));
            put(source.bytes());
            out.put(source.spans().size());
            for (Span span : source.spans()) {
                out.put(span.frame());
                out.put(span.offset());
                out.put(span.length());
            }
        }
        out.put(dissection.size() - first);
        for (int item = first; item < dissection.size(); item++) {
            boolean placed = dissection.source(item) != Dissection.NO_SOURCE;
            out.put(dissection.id(item) << 2 | (dissection.isHeader(item) ? 2 : 0) | (placed ? 1 : 0));
            if (placed) {
                out.put(dissection.source(item));
                out.put(dissection.offset(item));
                out.put(dissection.length(item));
            }
            if (dissection.isText(item)) {
                put(dissection.text(item).getBytes(UTF_8));
            } else if (!dissection.isHeader(item)) {
                out.put(dissection.number(item));
            }
        }
        return out.buffer().putInt(0, out.buffer().position()).position();
    }

    byte[] encoded() {
        return out.buffer().array();
    }

    /** The buffer is at a record's start, and is left after the distance. */
    static long distanceBack(ByteBuffer in) {
        return number(in.position(in.position() + Integer.BYTES));
    }

    /** Adds the record at the buffer's position to the dissection. */
    static void decode(ByteBuffer in, Dissection into) {
        distanceBack(in);
        int earlierSources = into.reassembled().size();
        for (long sources = number(in); sources > 0; sources--) {
            String label = new String(bytes(in), UTF_8);
            byte[] bytes = bytes(in);
            List<Span> spans = new ArrayList<>();
            for (long count = number(in); count > 0; count--) {
                spans.add(new Span(number(in), (int) number(in), (int) number(in)));
            }
            into.restoreSource(new Dissection.Source(label, bytes, spans));
        }
        for (long items = number(in); items > 0; items--) {
            int head = (int) number(in);
            int id = head >>> 2;
            boolean header = (head & 2) != 0;
            boolean placed = (head & 1) != 0;
            int stored = placed ? (int) number(in) : Dissection.NO_SOURCE;
            int source = stored > 0 ? earlierSources + stored : stored;
            int offset = placed ? (int) number(in) : 0;
            int length = placed ? (int) number(in) : 0;
            if (header) {
                into.restore(id, source, offset, length, 0);
            } else if ((!placed || GrammarFields.isOwn(id))
                    && into.grammarFields().withId(id).kind() == Field.Kind.TEXT) {
                into.restoreText(into.grammarFields().withId(id), new String(bytes(in), UTF_8), source, offset, length);
            } else {
                into.restore(~id, source, offset, length, number(in));
            }
        }
    }

    private void put(byte[] bytes) {
        out.put(bytes.length);
        out.room(bytes.length).put(bytes);
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[(int) number(in)];
        in.get(bytes);
        return bytes;
    }
}
