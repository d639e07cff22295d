package org.rdmascope.packet.decode;

import org.rdmascope.model.DcForm;
import org.rdmascope.model.OperationKind;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.gen.Dc;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Infiniband;

/**
 * The two forms of the DC header. Each packet is judged by itself, so a capture may start anywhere: the first byte is
 * the hint, and the lengths decide.
 */
final class DcDecoder {
    private static final int LONG_FROM_INITIATOR = 0x11;
    private static final int LONG_FROM_TARGET = 0x10;

    private static final int CONNECT_NAK = 0x64;

    private DcDecoder() {}

    /** False if neither form fits, which leaves the bytes after the BTH undecoded. */
    static boolean read(Cursor cursor, IbPacket packet) {
        if (cursor.captured() == 0 && cursor.remaining() > 0) {
            cursor.cut("DC header");
            return false;
        }
        int hint = cursor.captured() > 0 ? cursor.rest().byteAt(0) : 0;
        boolean longHinted = hint == LONG_FROM_INITIATOR || hint == LONG_FROM_TARGET;
        boolean longFits = fits(cursor, packet, Headers.DC_LONG.size(), true);
        boolean shortFits = fits(cursor, packet, Headers.DC_SHORT.size(), false);
        if (longFits && (longHinted || !shortFits)) {
            readLong(cursor, packet);
        } else if (shortFits) {
            readShort(cursor, packet);
        } else {
            cursor.dissection()
                    .addText(Fields.INFINIBAND_DC_UNDECODED, "the lengths fit neither known form of the DC header");
            return false;
        }
        return true;
    }

    private static boolean fits(Cursor cursor, IbPacket packet, int headerSize, boolean isLong) {
        Opcode opcode = packet.opcode;
        int payload = cursor.remaining() - headerSize - opcode.extensionSize();
        if (opcode.role() == Opcode.Role.DC_CONTROL) {
            return payload
                    == (packet.solicited
                            ? 0
                            : isLong ? Headers.DC_LONG_CONNECT.size() : Headers.DC_SHORT_CONNECT.size());
        }
        if (opcode.role() == Opcode.Role.ACK) {
            return payload == 0 || (isLong && payload == Headers.DC_LONG_ACCEPT.size());
        }
        if (!opcode.last()) {
            return payload >= 256 && payload <= 4096 && Integer.bitCount(payload) == 1;
        }
        if (opcode.role() == Opcode.Role.ATOMIC_ACK
                || (opcode.role() == Opcode.Role.REQUEST && opcode.kind().needsResponse())) {
            return payload == (opcode.kind() == OperationKind.ATOMIC_WRITE ? Long.BYTES : 0);
        }
        Infiniband.Reth reth = opcode.has(Opcode.RETH) ? cursor.peek(Headers.RETH, headerSize) : null;
        return reth == null ? payload >= 0 : reth.lenMessage() == payload;
    }

    private static boolean isConnect(IbPacket packet) {
        return packet.opcode.role() == Opcode.Role.DC_CONTROL && !packet.solicited;
    }

    private static void readLong(Cursor cursor, IbPacket packet) {
        packet.dcForm = DcForm.LONG;
        Dc.DcLong header = cursor.read(Headers.DC_LONG);
        packet.sourceQp = header == null ? IbPacket.ABSENT : (int) header.sender();
        Dc.DcLongConnect connect = isConnect(packet) ? cursor.read(Headers.DC_LONG_CONNECT) : null;
        packet.immediate = connect == null ? 0 : connect.accessKey();
    }

    private static void readShort(Cursor cursor, IbPacket packet) {
        packet.dcForm = DcForm.SHORT;
        Dc.DcShort header = cursor.read(Headers.DC_SHORT);
        packet.sourceQp = header == null ? IbPacket.ABSENT : (int) header.sender();
        Dc.DcShortConnect connect = isConnect(packet) ? cursor.read(Headers.DC_SHORT_CONNECT) : null;
        packet.immediate = connect == null ? 0 : connect.accessKey();
    }

    /** The long form's answer to a connect has more bytes after its AETH. Its syndrome looks like a NAK but is none. */
    static boolean acceptsConnect(Cursor cursor, IbPacket packet) {
        return packet.dcForm == DcForm.LONG
                && packet.opcode.role() == Opcode.Role.ACK
                && cursor.remaining() == Headers.DC_LONG_ACCEPT.size();
    }

    static void readAnswerTail(Cursor cursor, IbPacket packet) {
        if (acceptsConnect(cursor, packet)) {
            cursor.enter(Headers.DC_LONG_ACCEPT);
        } else if (packet.dcForm == DcForm.SHORT && packet.syndrome == CONNECT_NAK) {
            cursor.dissection().addLabel(Fields.INFINIBAND_DC_CNAK);
        } else if (packet.opcode.role() == Opcode.Role.DC_CONTROL && packet.solicited) {
            cursor.dissection().addLabel(Fields.INFINIBAND_DC_DISCONNECT);
        }
    }
}
