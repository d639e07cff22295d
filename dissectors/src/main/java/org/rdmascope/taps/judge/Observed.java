package org.rdmascope.taps.judge;

import java.nio.ByteBuffer;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;
import org.rdmascope.packet.dissection.Payload;

/** What one tap's copy of a packet says. It is filled again and again, so that a long wait makes no garbage. */
public class Observed {
    public static final long NO_CRC = -1;

    public long frameAtTap;
    public long frameInCapture;

    /** On the aligned clock. */
    public long time;

    public boolean isTcp;

    /** The PSN or TCP sequence number. */
    public int sequence;

    /** Of the payload: on the wire, in the capture, and where it starts in the frame's array. */
    public int length;

    public int captured;
    public int offset;
    public int trafficClass;
    public int hopLimit;
    public int identification;
    public int sourcePort;

    /** A MAD's data, or TCP's options. */
    public Payload detail = Payload.EMPTY;

    public Opcode opcode = Opcode.of(0);
    public int syndrome;
    public int managementClass;
    public int attribute;
    public boolean acknowledgeRequested;
    public boolean trimmed;

    /** The ICRC as it was sent, whether or not it is right. */
    public long crc;

    /** Stands for the extension headers; 0 if they are cut. */
    public long extensions;

    public int acknowledgment;
    public boolean syn;
    public boolean ack;
    public boolean fin;
    public boolean reset;

    /** {@code end} is the index after the frame's last captured byte. */
    public final void fill(Packet packet, int end) {
        time = packet.time;
        frameInCapture = packet.frame;
        length = packet.payload.length();
        captured = packet.payload.captured();
        offset = packet.payload.offset();
        trafficClass = packet.trafficClass;
        hopLimit = packet.hopLimit;
        identification = packet.identification;
        sourcePort = packet.sourcePort;
        if (packet instanceof IbPacket ib) {
            fillInfiniband(ib, end);
        } else if (packet instanceof TcpSegment segment) {
            fillTcp(segment);
        }
    }

    private void fillInfiniband(IbPacket packet, int end) {
        isTcp = false;
        sequence = packet.psn;
        opcode = packet.opcode;
        syndrome = packet.syndrome;
        managementClass = packet.managementClass;
        attribute = packet.attribute;
        acknowledgeRequested = packet.acknowledgeRequested;
        trimmed = packet.trimmed;
        detail = managementClass == Packet.ABSENT ? Payload.EMPTY : packet.payload;
        extensions = packet.headersWhole
                ? 2 * (31 * (31 * (31 * packet.address + packet.key) + packet.messageLength) + syndrome) + 1
                : 0;
        int at = offset + (length + 3 & ~3);
        boolean hasCrc = packet.headersWhole && !trimmed && captured == length && at + Integer.BYTES <= end;
        crc = hasCrc
                ? Integer.toUnsignedLong(ByteBuffer.wrap(packet.payload.bytes()).getInt(at))
                : NO_CRC;
    }

    private void fillTcp(TcpSegment segment) {
        isTcp = true;
        sequence = segment.sequence;
        acknowledgment = segment.acknowledgment;
        syn = segment.syn;
        ack = segment.ack;
        fin = segment.fin;
        reset = segment.reset;
        detail = segment.options;
        managementClass = Packet.ABSENT;
        trimmed = false;
        crc = NO_CRC;
        extensions = 0;
    }

    /**
     * Whether the two may be one transmission, given that they are of one flow and have one sequence number. A sender that
     * does not count its IP ids makes a resend look the same too.
     */
    public final boolean mayBe(Observed other) {
        if (isTcp) {
            return length == other.length
                    && acknowledgment == other.acknowledgment
                    && syn == other.syn
                    && fin == other.fin
                    && reset == other.reset;
        }
        if (opcode.value() != other.opcode.value() || (length != other.length && !trimmed && !other.trimmed)) {
            return false;
        }
        if (crc > 0 && other.crc > 0) {
            return crc == other.crc || (identification == other.identification && identification != 0);
        }
        return identification == other.identification
                && (extensions == other.extensions || extensions == 0 || other.extensions == 0);
    }
}
