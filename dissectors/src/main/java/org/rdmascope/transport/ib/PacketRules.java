package org.rdmascope.transport.ib;

import org.jspecify.annotations.Nullable;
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
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.AethKind;
import org.rdmascope.wire.gen.Names;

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

    /** For a packet that no flow takes. Without a connection, only a right ICRC shows that it is RDMA at all. */
    static @Nullable Breached outsideFlows(IbPacket packet, @Nullable Connection connection, Side sender) {
        Opcode opcode = packet.opcode;
        boolean isUndefined = opcode.role() == Opcode.Role.UNKNOWN
                && opcode.value() < FIRST_OTHER_OPCODE
                && opcode.service() != Service.DC;
        boolean hasWrongKey =
                packet.destinationQp == 1 && packet.queueKey != Packet.ABSENT && packet.queueKey != GSI_QUEUE_KEY;
        if (!(isUndefined || hasWrongKey)
                || packet.isCopy
                || packet.icrc == Checksum.BAD
                || (connection == null && packet.icrc != Checksum.GOOD)) {
            return null;
        }
        Breach rule = isUndefined ? Breach.OPCODE_UNDEFINED : Breach.GSI_QKEY;
        Sentence what = isUndefined
                ? Sentence.of("sent opcode {seen}, where {due} is due")
                        .text(hex(opcode.value()))
                        .text("one that " + opcode.service().name() + " has")
                : Sentence.of("sent Q_Key {seen} to QP 1, where {due} is due")
                        .key(packet.queueKey)
                        .key(GSI_QUEUE_KEY);
        return connection == null ? Breached.stray(packet, rule, what) : of(packet, connection, sender, rule, what);
    }

    static Breached of(IbPacket packet, Connection connection, Side sender, Breach rule, Sentence what) {
        return Breached.by(sender, connection, rule, packet.moment(), what)
                .atPsn(packet.opcode.isResponse() ? Packet.ABSENT : packet.psn);
    }

    static Breached ofAnotherService(IbPacket packet, Connection connection, Side sender) {
        return of(
                packet,
                connection,
                sender,
                Breach.OPCODE_TRANSPORT,
                Sentence.of("sent {seen} to a queue pair of the service {due}")
                        .text(name(packet.opcode))
                        .text(connection.service.name()));
    }

    static String name(Opcode opcode) {
        return Names.BTH_OPCODE.of(opcode.value());
    }

    private static String hex(long value) {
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
            Fault fault = explain(packet, mtu, partition, hasData);
            if (fault != null) {
                tracked.publish(of(packet, tracked.connection, sender, fault.rule, fault.what));
            }
        }
    }

    private static boolean isMtu(int size) {
        return size >= Psn.SMALLEST_MTU && size <= Psn.LARGEST_MTU && Integer.bitCount(size) == 1;
    }

    private record Fault(Breach rule, Sentence what) {}

    private static @Nullable Fault explain(IbPacket packet, int mtu, int partition, boolean hasData) {
        Opcode opcode = packet.opcode;
        int size = packet.payload.length();
        int most = mtu == 0 ? Psn.LARGEST_MTU : mtu;
        if (packet.version != 0) {
            return new Fault(
                    Breach.BTH_VERSION,
                    Sentence.of("sent BTH version {seen}, where {due} is due")
                            .number(packet.version)
                            .number(0));
        }
        if (partition >= 0 && ((partition ^ packet.partitionKey) & PARTITION) != 0) {
            return new Fault(
                    Breach.PKEY_MISMATCH,
                    Sentence.of("sent P_Key {seen}, where the connect request named {due}")
                            .text(Hex.partitionKey(packet.partitionKey))
                            .text(Hex.partitionKey(partition)));
        }
        if (size > 0 && !hasData && opcode.kind() != OperationKind.ATOMIC_WRITE) {
            return new Fault(
                    Breach.UNEXPECTED_PAYLOAD,
                    Sentence.of("put {seen} of payload into a packet of {opcode}, where {due} are due")
                            .count(size, "byte")
                            .text(name(opcode))
                            .number(0));
        }
        if (size > most) {
            return new Fault(
                    Breach.PAYLOAD_OVER_MTU,
                    Sentence.of("sent a payload of {seen}, where the path MTU allows at most {due}")
                            .count(size, "byte")
                            .number(most));
        }
        if (!opcode.last() && (mtu == 0 ? !isMtu(size) : size != mtu)) {
            Sentence words = Sentence.of("sent {seen} in a packet of {opcode}, which must fill the path MTU of {due}")
                    .count(size, "byte")
                    .text(name(opcode));
            return new Fault(
                    Breach.PAYLOAD_UNDER_MTU,
                    mtu == 0 ? words.text("256, 512, 1024, 2048 or 4096") : words.number(mtu));
        }
        if (size == 0 && opcode.last() && !opcode.first()) {
            return new Fault(
                    Breach.LAST_EMPTY,
                    Sentence.of("ended a message with a Last of {seen}, where at least {due} is due")
                            .count(0, "byte")
                            .number(1));
        }
        if (((size + packet.pad) & 3) != 0) {
            return new Fault(
                    Breach.PADDING,
                    Sentence.of("padded a payload of {size} with {seen}, where {due} would make it a multiple of 4")
                            .count(size, "byte")
                            .number(packet.pad)
                            .number(-size & 3));
        }
        if (packet.messageLength > LONGEST_MESSAGE) {
            return new Fault(
                    Breach.LENGTH_LIMIT,
                    Sentence.of("announced a length of {seen}, where at most {due} are allowed")
                            .count(packet.messageLength, "byte")
                            .number(LONGEST_MESSAGE));
        }
        boolean isReserved = packet.syndromeKind() == RESERVED_KIND
                || (packet.syndromeKind() == AethKind.NAK && packet.syndromeCode() > LAST_NAK_CODE);
        boolean mayRefuse = opcode.role() == Opcode.Role.ACK;
        return packet.syndrome != Packet.ABSENT && (isReserved || (packet.syndromeKind() != AethKind.ACK && !mayRefuse))
                ? new Fault(
                        Breach.AETH_SYNDROME,
                        Sentence.of("sent syndrome {seen} in a packet of {opcode}, where {due} is due")
                                .text(hex(packet.syndrome))
                                .text(name(opcode))
                                .text(mayRefuse ? "one that is not reserved" : "an ACK"))
                : null;
    }
}
