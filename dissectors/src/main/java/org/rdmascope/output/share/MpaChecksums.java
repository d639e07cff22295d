package org.rdmascope.output.share;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Span;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;

/** The CRCs of iWARP, which unlike other checksums may cover several frames. They are due once the drafts are complete. */
final class MpaChecksums {
    private static final int SIZE = Headers.MPA_CRC.size();

    private MpaChecksums() {}

    static boolean areIn(Dissection dissection) {
        return IntStream.range(0, dissection.size()).anyMatch(item -> wasChecked(dissection, item));
    }

    private static boolean wasChecked(Dissection dissection, int item) {
        return dissection.type(item) == ~Fields.RDMA_MPA_CRC.id()
                && dissection.number(item) != Checksum.NOT_CHECKABLE.fieldValue();
    }

    static void seal(DissectedFrame packet, Drafts drafts) throws IOException {
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            if (wasChecked(dissection, item)) {
                int covered = dissection.length(item) - SIZE;
                CRC32C crc = new CRC32C();
                for (Span span : Drafts.spans(packet, item, 0, covered)) {
                    crc.update(drafts.edit(span.frame()), span.offset(), span.length());
                }
                long value =
                        Checksums.standIn(crc.getValue(), dissection.number(item) == Checksum.GOOD.fieldValue(), false);
                drafts.put(
                        Drafts.spans(packet, item, covered, SIZE),
                        ByteBuffer.allocate(SIZE)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt((int) value)
                                .array());
            }
        }
    }
}
