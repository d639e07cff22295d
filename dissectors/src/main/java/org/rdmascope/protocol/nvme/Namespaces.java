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
        Nvme.NvmeNamespace namespace = data.read(Headers.NVME_NAMESPACE);
        if (namespace != null && identify.unit != Command.NONE) {
            log.says("size of namespace " + identify.unit, Words.count(namespace.size(), "block"), at);
        }
    }
}
