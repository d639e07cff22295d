package org.rdmascope.output.share;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.gen.Fields;

/**
 * A payload that is resent, or that a mirror shows twice, is dissected only once. This gives the repeat the bytes that the
 * first one has in the copy, so that the two are still equal.
 */
final class Repeats {
    private static final int REMEMBERED = 1 << 16;

    private record Content(int length, long crc32, long crc32c) {}

    private final Drafts drafts;
    private final Map<Content, Span> firsts = new LinkedHashMap<>();

    Repeats(Drafts drafts) {
        this.drafts = drafts;
    }

    void fill(DissectedFrame packet, byte[] copy) throws IOException {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            int field = ~dissection.type(item);
            if (field == Fields.INFINIBAND_PAYLOAD.id()
                    || field == Fields.TCP_PAYLOAD.id()
                    || field == Fields.INFINIBAND_MAD_DATA.id()) {
                fill(
                        packet.frame(),
                        new Span(packet.frame().number, dissection.offset(item), dissection.length(item)),
                        copy);
                return;
            }
        }
    }

    private void fill(Frame frame, Span payload, byte[] copy) throws IOException {
        CRC32 crc32 = new CRC32();
        CRC32C crc32c = new CRC32C();
        crc32.update(frame.bytes, frame.offset + payload.offset(), payload.length());
        crc32c.update(frame.bytes, frame.offset + payload.offset(), payload.length());
        Content content = new Content(payload.length(), crc32.getValue(), crc32c.getValue());
        if (!Drafts.isBlank(copy, payload.offset(), payload.length())) {
            firsts.put(content, payload);
            if (firsts.size() > REMEMBERED) {
                firsts.remove(firsts.keySet().iterator().next());
            }
            return;
        }
        Span first = firsts.get(content);
        if (first != null) {
            System.arraycopy(drafts.read(first.frame()), first.offset(), copy, payload.offset(), payload.length());
        }
    }
}
