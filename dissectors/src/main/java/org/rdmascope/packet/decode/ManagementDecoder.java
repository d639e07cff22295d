package org.rdmascope.packet.decode;

import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.gen.Codes.MadClass;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Infiniband;

/** The management datagrams of QP 0 and 1. The CM's attributes are left to its tracker. */
final class ManagementDecoder {
    private ManagementDecoder() {}

    static void read(Cursor cursor, IbPacket packet) {
        Payload whole = cursor.rest();
        Infiniband.Mad mad = cursor.read(Headers.MAD);
        if (mad != null) {
            packet.managementClass = mad.managementClass();
            packet.attribute = mad.attributeId();
            if (cursor.dissection().isRecording()) {
                nameAttribute(cursor.dissection(), packet);
                cursor.dissection().addBytes(Fields.INFINIBAND_MAD, whole);
                cursor.dissection().addBytes(Fields.INFINIBAND_MAD_DATA, cursor.rest());
            }
        }
    }

    /** An attribute's meaning depends on its class. */
    private static void nameAttribute(Dissection out, IbPacket packet) {
        if (packet.managementClass == MadClass.COMMUNICATION_MANAGEMENT) {
            out.addNumber(Fields.INFINIBAND_CM_ATTRIBUTE, packet.attribute);
        } else {
            long family = packet.managementClass == MadClass.SUBNET_MANAGEMENT_BY_DIRECTED_ROUTE
                    ? MadClass.SUBNET_MANAGEMENT
                    : packet.managementClass;
            out.addNumber(Fields.INFINIBAND_MAD_ATTRIBUTE, family << 16 | packet.attribute);
        }
    }
}
