package org.rdmascope.taps.judge;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.gen.Cm;
import org.rdmascope.wire.gen.Codes;
import org.rdmascope.wire.gen.Headers;

/** The fates of the connection manager's messages from one host to another. Each is repeated until it has its effect. */
final class SetupEvidence {
    private static final int MOST_OPEN = 256;

    private record Message(int attribute, long localId) {}

    private final Map<Message, Sent> open = new LinkedHashMap<>();

    void accept(Sent sent, Observed packet, @Nullable SetupEvidence back) {
        // Every message starts with the two ids, as the shortest does.
        Cm.CmRtu ids = new Cursor().reset(packet.detail, new Dissection(false)).peek(Headers.CM_RTU);
        if (ids == null) {
            sent.settle(Fate.UNKNOWN);
            return;
        }
        if (back != null) {
            back.answered(new Message(answers(packet.attribute), ids.remoteId()));
        }
        Sent earlier = open.put(new Message(packet.attribute, ids.localId()), sent);
        if (earlier != null) {
            if (packet.attribute != Codes.CmAttributeName.MRA && earlier.isWellBefore(sent)) {
                earlier.refuse();
            }
            earlier.settle(Fate.UNKNOWN);
        } else if (open.size() > MOST_OPEN) {
            Iterator<Sent> oldest = open.values().iterator();
            oldest.next().settle(Fate.UNKNOWN);
            oldest.remove();
        }
    }

    private static int answers(int attribute) {
        return switch (attribute) {
            case Codes.CmAttributeName.REP, Codes.CmAttributeName.MRA, Codes.CmAttributeName.REJ ->
                Codes.CmAttributeName.REQ;
            case Codes.CmAttributeName.RTU -> Codes.CmAttributeName.REP;
            case Codes.CmAttributeName.DREP -> Codes.CmAttributeName.DREQ;
            default -> Packet.ABSENT;
        };
    }

    private void answered(Message message) {
        Sent sent = open.remove(message);
        if (sent != null) {
            sent.settle(Fate.RECEIVED);
        }
    }

    void close() {
        open.values().forEach(sent -> sent.settle(Fate.UNKNOWN));
        open.clear();
    }
}
