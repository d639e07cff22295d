package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.decode.ManagementDatagram.Contents;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.gen.Codes.MadClass;
import org.rdmascope.wire.gen.Codes.RmppType;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Management;
import org.rdmascope.wire.gen.Views;

/** The management datagrams of QP 0 and 1, down to their attribute. The CM's attributes are left to its tracker. */
final class ManagementDecoder {
    private static final int SMP_DATA_SIZE = 64;

    /** Where a directed route overlays the common header. */
    private static final int STATUS_OFFSET = 4;

    private ManagementDecoder() {}

    /** Leaves the cursor after the common header. */
    static void read(Cursor cursor, Views.Mad mad, IbPacket packet) {
        Payload whole = cursor.rest();
        if (!cursor.enter(mad)) {
            return;
        }
        Dissection out = cursor.dissection();
        packet.managementClass = mad.managementClass();
        packet.attribute = mad.attributeId();
        boolean isCm = mad.managementClass() == MadClass.COMMUNICATION_MANAGEMENT;
        out.addNumber(
                isCm ? Fields.INFINIBAND_CM_ATTRIBUTE : Fields.INFINIBAND_MAD_ATTRIBUTE,
                isCm ? mad.attributeId() : attribute(mad));
        out.addBytes(Fields.INFINIBAND_MAD, whole);
        out.addBytes(Fields.INFINIBAND_MAD_DATA, cursor.rest());
        if (!isCm) {
            packet.management = readClass(mad, whole, new Cursor().reset(cursor.rest(), out));
        }
    }

    /** An attribute's meaning depends on its class, and the two ways to route share theirs. */
    private static int attribute(Views.Mad mad) {
        int family = mad.managementClass() == MadClass.SUBNET_MANAGEMENT_BY_DIRECTED_ROUTE
                ? MadClass.SUBNET_MANAGEMENT
                : mad.managementClass();
        return family << Short.SIZE | mad.attributeId();
    }

    private static ManagementDatagram readClass(Views.Mad mad, Payload whole, Cursor body) {
        int attribute = attribute(mad);
        int status = mad.status();
        boolean continuation = false;
        Contents contents = null;
        switch (mad.managementClass()) {
            case MadClass.SUBNET_MANAGEMENT -> {
                body.enter(Headers.SMP_BY_LID);
                contents = readSubnetData(attribute, body);
            }
            case MadClass.SUBNET_MANAGEMENT_BY_DIRECTED_ROUTE -> {
                Management.DirectedRouteHops hops = new Cursor()
                        .reset(whole.from(STATUS_OFFSET), body.dissection())
                        .read(Headers.DIRECTED_ROUTE_HOPS);
                status = hops == null ? status : (int) hops.status();
                body.enter(Headers.SMP_BY_ROUTE);
                contents = readSubnetData(attribute, body);
                body.enter(Headers.DIRECTED_ROUTE_PATHS);
            }
            case MadClass.SUBNET_ADMINISTRATION -> {
                continuation = readContinuation(body);
                if (body.enter(Headers.SA_HEADER) && !continuation) {
                    contents = ManagementAttributes.read(attribute, body);
                }
            }
            case MadClass.PERFORMANCE_MANAGEMENT -> {
                body.skip(Math.min(body.remaining(), Headers.PERFORMANCE_HEADER.size()));
                contents = ManagementAttributes.read(attribute, body);
            }
            default -> {}
        }
        return new ManagementDatagram(attribute, mad.method(), status, mad.transactionId(), continuation, contents);
    }

    private static @Nullable Contents readSubnetData(int attribute, Cursor body) {
        Payload data = body.take(SMP_DATA_SIZE);
        return body.state() == Cursor.State.READING
                ? ManagementAttributes.read(attribute, new Cursor().reset(data, body.dissection()))
                : null;
    }

    /** Reads the multi-packet header. Only the first segment starts with a record. */
    private static boolean readContinuation(Cursor body) {
        Management.Rmpp rmpp = body.read(Headers.RMPP);
        int kind = rmpp == null ? RmppType.UNUSED : rmpp.kind();
        if (kind == RmppType.DATA) {
            Management.RmppSegment segment = body.read(Headers.RMPP_SEGMENT);
            return segment != null && segment.segmentNumber() > 1;
        }
        body.enter(kind == RmppType.ACK ? Headers.RMPP_WINDOW : Headers.RMPP_UNUSED);
        return kind != RmppType.UNUSED;
    }
}
