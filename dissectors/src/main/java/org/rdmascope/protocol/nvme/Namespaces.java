package org.rdmascope.protocol.nvme;

import java.util.StringJoiner;
import org.rdmascope.model.Moment;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.SessionLog;
import org.rdmascope.text.Words;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Nvme;

/** What Identify says of a controller's namespaces. */
final class Namespaces {
    private static final int MOST_LISTED = 64;
    static final int KEPT_OF_LIST = MOST_LISTED * Integer.BYTES;

    static final int SMALLEST_BLOCK = 512;

    private static final int FORMAT_CHOICE_AT = 26;
    private static final int FORMATS_AT = 128;
    static final int KEPT_OF_NAMESPACE = FORMATS_AT + 64 * Integer.BYTES;

    private Namespaces() {}

    /** The list holds the ids above the one that its command names, and ends with 0. */
    static void list(Command identify, Cursor list, SessionLog log, Moment at) {
        StringJoiner ids = new StringJoiner(", ").setEmptyValue("none");
        for (int i = 0; i < MOST_LISTED; i++) {
            Nvme.NvmeListedNamespace next = list.peek(Headers.NVME_LISTED_NAMESPACE);
            if (next == null) {
                return;
            }
            if (next.namespaceId() == 0) {
                break;
            }
            list.enter(Headers.NVME_LISTED_NAMESPACE);
            ids.add(Long.toString(next.namespaceId()));
        }
        if (identify.unit == Command.NONE) {
            log.says("list of active namespaces", ids.toString(), at);
        }
    }

    static void size(Command identify, Cursor data, SessionLog log, Moment at) {
        Nvme.NvmeFormatChoice choice = data.peek(Headers.NVME_FORMAT_CHOICE, FORMAT_CHOICE_AT);
        Nvme.NvmeBlockFormat format = choice == null
                ? null
                : data.peek(
                        Headers.NVME_BLOCK_FORMAT,
                        FORMATS_AT + Headers.NVME_BLOCK_FORMAT.size() * (int) (choice.high() << 4 | choice.low()));
        if (format != null && format.log2Size() < Integer.SIZE - 1 && 1 << format.log2Size() >= SMALLEST_BLOCK) {
            log.blockSize(identify.unit, 1 << format.log2Size());
        }
        Nvme.NvmeNamespace namespace = data.read(Headers.NVME_NAMESPACE);
        if (namespace != null && identify.unit != Command.NONE) {
            log.says("size of namespace " + identify.unit, Words.count(namespace.size(), "block"), at);
        }
    }
}
