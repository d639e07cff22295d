package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Service;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.gen.Fields;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Infiniband;
import org.rdmascope.wire.gen.Views;

/** The routing headers of InfiniBand and RoCE, the BTH with its extensions, and the trailing CRCs. */
final class InfinibandDecoder {
    private static final int LRH_THEN_BTH = 2;
    private static final int LRH_THEN_GRH = 3;
    private static final int GRH_THEN_BTH = 0x1b;
    private static final int LAST_MANAGEMENT_QP = 1;
    private static final int ICRC_SIZE = Headers.ICRC.size();

    private final Cursor cursor;
    private final Route route;
    private final @Nullable InfinibandCrc crc;
    private final Views.Bth bth = new Views.Bth();
    private final Views.Deth deth = new Views.Deth();
    private final Views.Mad mad = new Views.Mad();
    private final Views.Reth reth = new Views.Reth();
    private final Views.Aeth aeth = new Views.Aeth();

    InfinibandDecoder(Cursor cursor, Route route, boolean checkCrcs) {
        this.cursor = cursor;
        this.route = route;
        this.crc = checkCrcs ? new InfinibandCrc() : null;
    }

    @Nullable
    IbPacket infiniband() {
        Payload whole = cursor.rest();
        Infiniband.Lrh lrh = cursor.read(Headers.LRH);
        if (lrh == null) {
            return null;
        }
        if (lrh.nextHeader() != LRH_THEN_BTH && lrh.nextHeader() != LRH_THEN_GRH) {
            cursor.field(Fields.DATA_DATA, cursor.remaining());
            return null;
        }
        int length = 4 * (int) lrh.numWords();
        cursor.setRemaining(length - Headers.LRH.size());
        if (lrh.nextHeader() == LRH_THEN_GRH && !globalRoute()) {
            return null;
        }
        // One connection's packets may come with and without a GRH, but always have the LIDs.
        route.source = Address.lid(lrh.source());
        route.destination = Address.lid(lrh.destination());
        IbPacket packet = transport(
                Transport.INFINIBAND, lrh.nextHeader() == LRH_THEN_GRH ? route.networkHeader : whole.offset());
        if (packet != null && whole.captured() >= length + Headers.VCRC.size()) {
            cursor.dissection().addHeader(Headers.VCRC, whole, whole.offset() + length, Headers.VCRC.size());
            if (crc != null) {
                packet.vcrc = InfinibandCrc.variant(whole.bytes(), whole.offset(), length);
            }
        }
        if (packet != null && crc != null) {
            cursor.dissection().addNumber(Fields.RDMA_VCRC, packet.vcrc.fieldValue());
        }
        return packet;
    }

    @Nullable
    IbPacket roceV1() {
        return globalRoute() ? transport(Transport.ROCEV1, route.networkHeader) : null;
    }

    @Nullable
    IbPacket roceV2() {
        return transport(Transport.ROCEV2, route.networkHeader);
    }

    private boolean globalRoute() {
        route.networkHeader = cursor.position();
        Infiniband.Grh grh = cursor.read(Headers.GRH);
        if (grh == null || grh.nextHeader() != GRH_THEN_BTH) {
            return false;
        }
        cursor.setRemaining(grh.lenPayload());
        route.source = new Address(grh.sourceHigh(), grh.sourceLow());
        route.destination = new Address(grh.destinationHigh(), grh.destinationLow());
        route.trafficClass = (int) grh.trafficClass();
        route.hopLimit = grh.hopLimit();
        return true;
    }

    /** {@code covered} is the index of the first header that the ICRC covers. */
    private @Nullable IbPacket transport(Transport transport, int covered) {
        int bthStart = cursor.position();
        int length = cursor.remaining();
        boolean whole = cursor.captured() == length;
        if (!cursor.enter(bth)) {
            return null;
        }
        int trailer = (int) bth.lenPad() + ICRC_SIZE;
        if (cursor.remaining() < trailer) {
            cursor.malformed("too short for its pad and ICRC");
            return null;
        }
        cursor.setRemaining(cursor.remaining() - trailer);
        IbPacket packet = new IbPacket();
        packet.read(transport, bth);
        readExtensions(packet);
        packet.payload = cursor.rest();
        if (packet.payload.length() > 0 && packet.managementClass == IbPacket.ABSENT) {
            cursor.dissection().addBytes(Fields.INFINIBAND_PAYLOAD, packet.payload);
        }
        if (whole) {
            int icrcStart = bthStart + length - ICRC_SIZE;
            cursor.dissection().addHeader(Headers.ICRC, packet.payload, icrcStart, ICRC_SIZE);
            if (crc != null) {
                packet.icrc = crc.invariant(transport, packet.payload.bytes(), covered, bthStart, icrcStart);
                packet.icrcFitsZeroIdentification = packet.icrc == Checksum.BAD
                        && route.identification != 0
                        && crc.fitsZeroIdentification(packet.payload.bytes(), covered, bthStart, icrcStart);
            }
        }
        if (transport == Transport.ROCEV2 && (route.shortened || Trimming.explains(packet, length))) {
            packet.trimmed = true;
            packet.icrc = Checksum.NOT_CHECKABLE;
            cursor.dissection().addLabel(Fields.RDMA_TRIMMED);
        }
        if (crc != null) {
            cursor.dissection().addNumber(Fields.RDMA_ICRC, packet.icrc.fieldValue());
        }
        return cursor.state() == Cursor.State.MALFORMED ? null : packet;
    }

    private void readExtensions(IbPacket packet) {
        Opcode opcode = packet.opcode;
        if (opcode.role() == Opcode.Role.UNKNOWN || (opcode.service() != Service.RC && !readServiceHeader(packet))) {
            return;
        }
        if (opcode.has(Opcode.FETH)) {
            cursor.enter(Headers.FETH);
        }
        if (opcode.has(Opcode.RETH) && cursor.enter(reth)) {
            packet.read(reth);
        }
        if (opcode.has(Opcode.AETH) && cursor.enter(aeth)) {
            packet.read(aeth);
            if (cursor.dissection().isRecording() && !DcDecoder.acceptsConnect(cursor, packet)) {
                noteSyndrome();
            }
        }
        if (opcode.has(Opcode.ATOMIC | Opcode.ATOMIC_ACK | Opcode.IMMEDIATE | Opcode.IETH)) {
            readRareExtensions(packet);
        }
        if (opcode.service() == Service.DC) {
            DcDecoder.readAnswerTail(cursor, packet);
        } else if (opcode.service() == Service.UD && packet.destinationQp <= LAST_MANAGEMENT_QP) {
            ManagementDecoder.read(cursor, mad, packet);
        }
        packet.headersWhole = cursor.state() == Cursor.State.READING;
    }

    /** False if what follows cannot be decoded. */
    private boolean readServiceHeader(IbPacket packet) {
        Service service = packet.opcode.service();
        if (service == Service.UD) {
            if (cursor.enter(deth)) {
                packet.sourceQp = (int) deth.sourceQp();
                packet.queueKey = deth.queueKey();
            }
        } else if (service == Service.XRC && packet.opcode.role() == Opcode.Role.REQUEST) {
            cursor.enter(Headers.XRCETH);
        }
        return service != Service.DC || DcDecoder.read(cursor, packet);
    }

    private void noteSyndrome() {
        Field meaning = switch ((int) aeth.kind()) {
            case 0 -> Fields.INFINIBAND_AETH_SYNDROME_CREDIT_COUNT;
            case 1 -> Fields.INFINIBAND_AETH_SYNDROME_TIMER;
            default -> Fields.INFINIBAND_AETH_SYNDROME_ERROR_CODE;
        };
        cursor.dissection()
                .addNumber(
                        meaning, aeth.code(), cursor.behind(Headers.AETH.size()).slice(0, 1));
    }

    private void readRareExtensions(IbPacket packet) {
        Opcode opcode = packet.opcode;
        Infiniband.AtomicEth atomic = opcode.has(Opcode.ATOMIC) ? cursor.read(Headers.ATOMIC_ETH) : null;
        if (atomic != null) {
            packet.key = atomic.remoteKey();
            packet.address = atomic.address();
            packet.messageLength = Long.BYTES;
        }
        Infiniband.AtomicAckEth answer = opcode.has(Opcode.ATOMIC_ACK) ? cursor.read(Headers.ATOMIC_ACK_ETH) : null;
        if (answer != null) {
            packet.immediate = answer.originalRemoteData();
        }
        Infiniband.ImmediateData immediate = opcode.has(Opcode.IMMEDIATE) ? cursor.read(Headers.IMMEDIATE_DATA) : null;
        if (immediate != null) {
            packet.immediate = immediate.value();
        }
        Infiniband.Ieth ieth = opcode.has(Opcode.IETH) ? cursor.read(Headers.IETH) : null;
        if (ieth != null) {
            packet.key = ieth.remoteKey();
        }
    }
}
