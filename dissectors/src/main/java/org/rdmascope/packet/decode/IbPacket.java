package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.DcForm;
import org.rdmascope.model.Transport;
import org.rdmascope.wire.gen.Codes.AethKind;
import org.rdmascope.wire.gen.Codes.NakCode;
import org.rdmascope.wire.gen.Views;

/** A packet with a Base Transport Header, over InfiniBand or RoCE. */
public final class IbPacket extends Packet {

    public Transport transport = Transport.INFINIBAND;
    public Opcode opcode = Opcode.of(0);
    public int destinationQp;
    public int psn;
    public int partitionKey;
    public byte version;
    public byte pad;
    public boolean acknowledgeRequested;
    public boolean solicited;
    public boolean fecn;

    /** From the DETH, or the DC header. */
    public int sourceQp = ABSENT;

    /** From the DETH. */
    public long queueKey = ABSENT;

    /** The remote key, or the key to invalidate. */
    public long key = ABSENT;

    public long address;

    /** The length of the whole message, from the RETH. */
    public long messageLength = ABSENT;

    /** Immediate data, an atomic's answer, or a DC connect's access key. */
    public long immediate;

    /** The AETH's first byte. */
    public int syndrome = ABSENT;

    /** From the AETH. */
    public int msn;

    public DcForm dcForm = DcForm.NONE;
    public Checksum icrc = Checksum.NOT_CHECKABLE;
    /** Whether a bad ICRC would be right if the IPv4 id were 0. */
    public boolean icrcFitsZeroIdentification;

    public Checksum vcrc = Checksum.NOT_CHECKABLE;

    /** Whether a switch cut it down: its length and payload are not the sender's, and its ICRC is gone. */
    public boolean trimmed;

    /** Whether the extension headers are all there. */
    public boolean headersWhole;

    /** The MAD's class and attribute, on QP 0 and 1; the payload is then the MAD's data. */
    public int managementClass = ABSENT;

    public int attribute;

    /** Null unless it is a MAD of another class than the CM's. */
    public @Nullable ManagementDatagram management;

    void read(Transport over, Views.Bth bth) {
        transport = over;
        opcode = Opcode.of(bth.opcode());
        destinationQp = (int) bth.destinationQp();
        psn = (int) bth.psn();
        version = (byte) bth.version();
        pad = (byte) bth.lenPad();
        partitionKey = bth.partitionKey();
        acknowledgeRequested = bth.ackRequest();
        solicited = bth.solicitedEvent();
        fecn = bth.fecn();
    }

    void read(Views.Reth reth) {
        key = reth.remoteKey();
        address = reth.address();
        messageLength = reth.lenMessage();
    }

    void read(Views.Aeth aeth) {
        syndrome = (int) (aeth.kind() << 5 | aeth.code());
        msn = (int) aeth.msn();
    }

    /** A packet with no AETH counts as a plain acknowledgment. */
    public int syndromeKind() {
        return syndrome == ABSENT ? AethKind.ACK : syndrome >> 5;
    }

    /** The credit count, RNR timer or NAK code. */
    public int syndromeCode() {
        return syndrome & 0x1f;
    }

    /** Whether it is an RNR NAK or a sequence NAK. */
    public boolean asksForRetry() {
        return syndromeKind() == AethKind.RNR_NAK
                || (syndromeKind() == AethKind.NAK && syndromeCode() == NakCode.SEQUENCE);
    }

    /** Whether its headers and its length are its sender's, as far as can be told. */
    public boolean isAsSent() {
        return icrc != Checksum.BAD && !trimmed && headersWhole && wireLength >= payload.length();
    }
}
