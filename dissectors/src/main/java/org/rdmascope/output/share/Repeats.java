package org.rdmascope.output.share;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.gen.Fields;

/**
 * A payload that is resent, or that a mirror or another tap shows again, is dissected only once. This gives the others the bytes
 * that the dissected one has in the copy, so that all are still equal.
 */
final class Repeats {
    private static final int REMEMBERED = 1 << 16;
    private static final int MOST_ALIKE = 8;

    private record Content(int length, long crc32, long crc32c) {}

    private final Drafts drafts;
    private final Map<Content, Span> dissected = new LinkedHashMap<>();

    /** The latest of each content. Among taps, the one that is dissected may come last. */
    private final Map<Content, Deque<Span>> blank = new LinkedHashMap<>();

    Repeats(Drafts drafts) {
        this.drafts = drafts;
    }

    void add(DissectedFrame packet) throws IOException {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            int field = ~dissection.type(item);
            if (field == Fields.INFINIBAND_PAYLOAD.id()
                    || field == Fields.TCP_PAYLOAD.id()
                    || field == Fields.INFINIBAND_MAD_DATA.id()) {
                add(packet.frame(), new Span(packet.frame().number, dissection.offset(item), dissection.length(item)));
                return;
            }
        }
    }

    private void add(Frame frame, Span payload) throws IOException {
        CRC32 crc32 = new CRC32();
        CRC32C crc32c = new CRC32C();
        crc32.update(frame.bytes, frame.offset + payload.offset(), payload.length());
        crc32c.update(frame.bytes, frame.offset + payload.offset(), payload.length());
        Content content = new Content(payload.length(), crc32.getValue(), crc32c.getValue());
        if (Drafts.isBlank(drafts.read(payload.frame()), payload.offset(), payload.length())) {
            Deque<Span> alike = blank.computeIfAbsent(content, unused -> new ArrayDeque<>(1));
            alike.add(payload);
            if (alike.size() > MOST_ALIKE) {
                alike.remove();
            }
        } else {
            dissected.put(content, payload);
        }
        Span model = dissected.get(content);
        if (model != null && blank.containsKey(content)) {
            byte[] bytes =
                    Arrays.copyOfRange(drafts.read(model.frame()), model.offset(), model.offset() + model.length());
            for (Span other : blank.remove(content)) {
                drafts.put(List.of(other), bytes);
            }
        }
        forgetOldest(dissected);
        forgetOldest(blank);
    }

    private static void forgetOldest(Map<Content, ?> known) {
        if (known.size() > REMEMBERED) {
            known.remove(known.keySet().iterator().next());
        }
    }
}
