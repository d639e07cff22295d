package org.rdmascope.diagnosis.datagrams;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.Sentence;
import org.rdmascope.packet.decode.IbPacket;

/** One end of a datagram. For multicast, it is the group's address with the number that the packet names. */
record QueuePair(Address host, int number) {
    private static final int FIRST_MULTICAST_LID = 0xc000;
    private static final int PERMISSIVE_LID = 0xffff;

    static QueuePair senderOf(IbPacket packet) {
        return new QueuePair(packet.source, packet.sourceQp);
    }

    static QueuePair receiverOf(IbPacket packet) {
        return new QueuePair(packet.destination, packet.destinationQp);
    }

    boolean isGroup() {
        if (host.isLid()) {
            return host.low() >= FIRST_MULTICAST_LID && host.low() != PERMISSIVE_LID;
        }
        return host.isIpv4() ? (host.low() >>> 28 & 0xf) == 0xe : host.high() >>> 56 == 0xff;
    }

    Sentence asSender() {
        return Sentence.of("{sender} (QP {sender_qp})").host(host).qp(number);
    }

    Sentence asReceiver() {
        return isGroup()
                ? Sentence.of("the multicast group {group}").host(host)
                : Sentence.of("{receiver} (QP {receiver_qp})").host(host).qp(number);
    }

    // Written out because the generated ones are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QueuePair that && number == that.number && host.equals(that.host);
    }

    @Override
    public int hashCode() {
        return 31 * host.hashCode() + number;
    }
}
