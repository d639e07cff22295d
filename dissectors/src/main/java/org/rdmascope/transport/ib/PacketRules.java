package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Service;
import org.rdmascope.model.Side;
import org.rdmascope.model.rule.Breach;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Opcode;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.TrackedConnection;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.wire.gen.Codes.AethKind;

/** The rules that one packet breaks by itself, or against its connection's terms. */
final class PacketRules {
    private static final int PARTITION = 0x7fff;
    private static final long GSI_QUEUE_KEY = 0x8001_0000L;
    private static final long LONGEST_MESSAGE = 1L << 31;

    /** From here on the opcodes are reserved for congestion control, XRC and vendors. */
    private static final int FIRST_OTHER_OPCODE = 0x80;

    private static final int RESERVED_KIND = 2;
    private static final int LAST_NAK_CODE = 4;

    private PacketRules() {}

    /** For a packet of no connection. Only a right ICRC shows that it is RDMA at all. */
    static @Nullable Breached ofStray(IbPacket packet) {
        if (packet.icrc != Checksum.GOOD || packet.isCopy) {
            return null;
        }
        Opcode opcode = packet.opcode;
        if (opcode.role() == Opcode.Role.UNKNOWN
                && opcode.value() < FIRST_OTHER_OPCODE
                && opcode.service() != Service.DC) {
            return stray(
                    packet,
                    Breach.OPCODE_UNDEFINED,
                    Sentence.of("sent opcode {seen}, which {service} does not have")
                            .text(hex(opcode.value()))
                            .text(opcode.service().name()));
        }
        return packet.destinationQp == 1 && packet.queueKey != Packet.ABSENT && packet.queueKey != GSI_QUEUE_KEY
                ? stray(
                        packet,
                        Breach.GSI_QKEY,
                        Sentence.of("sent Q_Key {seen} to QP 1, where {due} is due")
                                .key(packet.queueKey)
                                .key(GSI_QUEUE_KEY))
                : null;
    }

    private static Breached stray(IbPacket packet, Breach rule, Sentence what) {
        return new Breached(rule, null, packet.source, packet.destination, packet.moment(), 0, what, () -> true);
    }

    static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }

    /** {@code mtu} is 0 if the set-up is not known. Nearly every packet passes the first test, which is all that it costs. */
    static void check(TrackedConnection tracked, Side sender, IbPacket packet, int mtu) {
        Opcode opcode = packet.opcode;
        int size = packet.payload.length();
        int partition = tracked.connection.partitionKey;
        boolean hasData = opcode.role() == Opcode.Role.READ_RESPONSE
                || (opcode.role() == Opcode.Role.REQUEST && !opcode.kind().takesReadSlot());
        boolean isPlain = packet.version == 0
                && ((size + packet.pad) & 3) == 0
                && packet.syndrome < 1 << 5
                && packet.messageLength <= LONGEST_MESSAGE
                && (partition < 0 || ((partition ^ packet.partitionKey) & PARTITION) == 0)
                && (opcode.last()
                        ? size <= (!hasData ? 0 : mtu == 0 ? Psn.LARGEST_MTU : mtu) && (size > 0 || opcode.first())
                        : size == mtu || (mtu == 0 && isMtu(size)));
        if (!isPlain && packet.isAsSent() && opcode.service() != Service.DC && opcode.role() != Opcode.Role.CNP) {
            explain(tracked, sender, packet, mtu, hasData);
        }
    }

    private static boolean isMtu(int size) {
        return size >= Psn.SMALLEST_MTU && size <= Psn.LARGEST_MTU && Integer.bitCount(size) == 1;
    }

    private static void explain(TrackedConnection tracked, Side sender, IbPacket packet, int mtu, boolean hasData) {
        Opcode opcode = packet.opcode;
        Moment at = packet.moment();
        int size = packet.payload.length();
        int partition = tracked.connection.partitionKey;
        int most = mtu == 0 ? Psn.LARGEST_MTU : mtu;
        boolean isReserved = packet.syndromeKind() == RESERVED_KIND
                || (packet.syndromeKind() == AethKind.NAK && packet.syndromeCode() > LAST_NAK_CODE);
        if (packet.version != 0) {
            tracked.breach(
                    sender,
                    Breach.BTH_VERSION,
                    at,
                    Sentence.of("sent BTH version {seen}, where {due} is due")
                            .number(packet.version)
                            .number(0));
        } else if (partition >= 0 && ((partition ^ packet.partitionKey) & PARTITION) != 0) {
            tracked.breach(
                    sender,
                    Breach.PKEY_MISMATCH,
                    at,
                    Sentence.of("sent P_Key {seen}, where the connect request named {due}")
                            .text(Hex.partitionKey(packet.partitionKey))
                            .text(Hex.partitionKey(partition)));
        } else if (size > 0 && !hasData && opcode.kind() != OperationKind.ATOMIC_WRITE) {
            tracked.breach(
                    sender,
                    Breach.UNEXPECTED_PAYLOAD,
                    at,
                    Sentence.of("put {seen} of payload into a packet of opcode {opcode}, which has none")
                            .count(size, "byte")
                            .text(hex(opcode.value())));
        } else if (size > most) {
            tracked.breach(
                    sender,
                    Breach.PAYLOAD_OVER_MTU,
                    at,
                    Sentence.of("sent a payload of {seen}, where the path MTU allows " + (mtu == 0 ? "at most " : "")
                                    + "{due}")
                            .count(size, "byte")
                            .number(most));
        } else if (!opcode.last() && (mtu == 0 ? !isMtu(size) : size != mtu)) {
            Sentence words = Sentence.of(
                            "sent only {seen} in a packet that does not end its message, and so must fill the path MTU")
                    .count(size, "byte");
            tracked.breach(
                    sender,
                    Breach.PAYLOAD_UNDER_MTU,
                    at,
                    mtu == 0 ? words : words.and(" of {due}").number(mtu));
        } else if (size == 0 && opcode.last() && !opcode.first()) {
            tracked.breach(
                    sender,
                    Breach.LAST_EMPTY,
                    at,
                    Sentence.of("ended a message with an empty Last, where at least 1 byte is due"));
        } else if (((size + packet.pad) & 3) != 0) {
            tracked.breach(
                    sender,
                    Breach.PADDING,
                    at,
                    Sentence.of("padded a payload of {size} with {seen}, where {due} make it a multiple of 4")
                            .count(size, "byte")
                            .number(packet.pad)
                            .number(-size & 3));
        } else if (packet.messageLength > LONGEST_MESSAGE) {
            tracked.breach(
                    sender,
                    Breach.LENGTH_LIMIT,
                    at,
                    Sentence.of("announced a length of {seen}, where at most {due} are allowed")
                            .count(packet.messageLength, "byte")
                            .number(LONGEST_MESSAGE));
        } else if (isReserved || (packet.syndromeKind() != AethKind.ACK && opcode.role() != Opcode.Role.ACK)) {
            tracked.breach(
                    sender,
                    Breach.AETH_SYNDROME,
                    at,
                    Sentence.of(
                                    isReserved
                                            ? "sent the reserved syndrome {seen}"
                                            : "sent syndrome {seen} on a response with data, where an ACK is due")
                            .text(hex(packet.syndrome)));
        }
    }
}
