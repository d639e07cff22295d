package org.rdmascope.diagnosis.datagrams;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rdmascope.diagnosis.CaptureFacts;
import org.rdmascope.diagnosis.Check;
import org.rdmascope.diagnosis.Claim;
import org.rdmascope.diagnosis.Ledger;
import org.rdmascope.diagnosis.Observation;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameCount;
import org.rdmascope.model.Sentence;
import org.rdmascope.model.Severity;
import org.rdmascope.model.Transport;
import org.rdmascope.model.rule.DatagramRule;
import org.rdmascope.packet.decode.Checksum;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.transport.event.Datagram;

/** Who sends to each multicast group, and whether its members can take what is sent. */
final class MulticastCheck implements Check {
    private static final int MOST_GROUPS = 256;
    private static final int MOST_SENDERS = 64;
    private static final int SENDERS_NAMED = 3;

    /** Fewer datagrams beside other traffic are IPoIB's address resolution, or the like. */
    private static final int WORTH_A_NOTE = 16;

    private static final long IPV4_GROUP_MAC = 0x0100_5e00_0000L;
    private static final long IPV6_GROUP_MAC = 0x3333_0000_0000L;
    private static final long GROUP_BIT = 0x0100_0000_0000L;

    /** What one queue pair sent to one address. */
    private static final class Sender {
        final QueuePair from;
        FrameCount sent = FrameCount.NONE;
        FrameCount wrongQp = FrameCount.NONE;
        FrameCount wrongMac = FrameCount.NONE;
        int qp;
        long mac;
        long rightMac;
        long queueKey;
        int partitionKey;

        Sender(QueuePair from) {
            this.from = from;
        }
    }

    private static final class Group {
        final QueuePair address;
        final Map<QueuePair, Sender> senders = new LinkedHashMap<>();
        FrameCount sent = FrameCount.NONE;

        Group(QueuePair address) {
            this.address = address;
        }
    }

    private final Ledger ledger;
    private final CaptureFacts capture;
    private final Recent<QueuePair, Group> groups;

    MulticastCheck(Ledger ledger, CaptureFacts capture) {
        this.ledger = ledger;
        this.capture = capture;
        groups = new Recent<>(ledger, MOST_GROUPS, this::judge);
    }

    @Override
    public void watch(Bus events) {
        groups.watch(events);
        events.on(Datagram.class, datagram -> accept(datagram.packet()));
    }

    private void accept(IbPacket packet) {
        QueuePair to = new QueuePair(packet.destination, Datagram.MULTICAST_QP);
        boolean namesGroupQp = packet.destinationQp == Datagram.MULTICAST_QP;
        // An IPv4 broadcast address shows only by its MAC address.
        boolean isMulticast = to.isGroup() || (namesGroupQp && (packet.destinationMac & GROUP_BIT) == 0);
        if (!isMulticast || packet.icrc == Checksum.BAD) {
            return;
        }
        Group group = groups.use(to, Group::new);
        group.sent = group.sent.and(packet.moment());
        QueuePair from = QueuePair.senderOf(packet);
        if (group.senders.size() == MOST_SENDERS && !group.senders.containsKey(from)) {
            return;
        }
        Sender sender = group.senders.computeIfAbsent(from, Sender::new);
        sender.sent = sender.sent.and(packet.moment());
        sender.queueKey = packet.queueKey;
        sender.partitionKey = packet.partitionKey;
        if (to.isGroup() != namesGroupQp) {
            sender.wrongQp = sender.wrongQp.and(packet.moment());
            sender.qp = packet.destinationQp;
        } else if (!hasRightMac(packet)) {
            sender.wrongMac = sender.wrongMac.and(packet.moment());
            sender.mac = packet.destinationMac;
            sender.rightMac = macOf(packet.destination, packet.destination.isIpv4());
        }
    }

    /** RFC 1112 and RFC 2464. */
    private static long macOf(Address group, boolean asIpv4) {
        return asIpv4 ? IPV4_GROUP_MAC | (group.low() & 0x7f_ffff) : IPV6_GROUP_MAC | (group.low() & 0xffff_ffffL);
    }

    private static boolean hasRightMac(IbPacket packet) {
        Address group = packet.destination;
        // RoCEv1 has no IP header, and stacks map a GID that holds an IPv4 group in either way.
        return packet.destinationMac == 0
                || group.isLid()
                || packet.destinationMac == macOf(group, group.isIpv4())
                || (packet.transport == Transport.ROCEV1 && packet.destinationMac == macOf(group, !group.isIpv4()));
    }

    private void judge(Group group) {
        List<Sender> senders = new ArrayList<>(group.senders.values());
        senders.sort(Comparator.comparingLong(sender -> -sender.sent.count()));
        senders.forEach(sender -> addressing(group, sender));
        if (group.address.isGroup()) {
            keys(group, senders);
            describe(group, senders);
        }
    }

    private void addressing(Group group, Sender sender) {
        if (sender.wrongQp.any()) {
            Sentence fault = group.address.isGroup()
                    ? Sentence.of(" with the destination QP {qp} in place of 0xffffff")
                            .qp(sender.qp)
                    : Sentence.of(", which is no group, with the multicast QP 0xffffff");
            misaddressed(group, sender, sender.wrongQp, fault, Severity.ERROR);
        }
        // Some switches turn multicast into unicast for each member, so only a sender with no right one is blamed.
        if (sender.wrongMac.count() == sender.sent.count()) {
            Sentence fault = Sentence.of(" at the MAC address {used}, and the group's is {right}")
                    .mac(sender.mac)
                    .mac(sender.rightMac);
            misaddressed(group, sender, sender.wrongMac, fault, Severity.WARNING);
        }
    }

    private void misaddressed(Group group, Sender sender, FrameCount frames, Sentence fault, Severity severity) {
        ledger.settle(
                Observation.of(frames).between(sender.from.host(), group.address.host()),
                new Claim(
                                DatagramRule.MULTICAST_MISADDRESSED,
                                severity,
                                sending(group, sender, frames).and(fault))
                        .variant(sender.from.host() + " " + group.address.host() + fault.template())
                        .times(frames.count()));
    }

    private static Sentence sending(Group group, Sender sender, FrameCount frames) {
        return sender.from
                .asSender()
                .and(" sent {datagrams} to ")
                .count(frames.count(), "datagram")
                .and(
                        group.address.isGroup()
                                ? group.address.asReceiver()
                                : Sentence.of("{receiver}").host(group.address.host()));
    }

    /** A group has one Q_Key. Groups of different partitions may share an address. */
    private void keys(Group group, List<Sender> senders) {
        Sender usual = Collections.max(
                senders,
                Comparator.comparingLong(one -> senders.stream()
                        .filter(other -> other.queueKey == one.queueKey)
                        .count()));
        for (Sender sender : senders) {
            if (sender.queueKey != usual.queueKey
                    && ReceiverKeys.isSamePartition(sender.partitionKey, usual.partitionKey)) {
                Sentence words = sending(group, sender, sender.sent)
                        .and(" with Q_Key {sent_key}, and {other} uses {other_key}; a member takes only one of the two")
                        .key(sender.queueKey)
                        .host(usual.from.host())
                        .key(usual.queueKey);
                ledger.settle(
                        Observation.of(sender.sent).between(sender.from.host(), group.address.host()),
                        new Claim(DatagramRule.DATAGRAM_KEY_MISMATCH, Severity.WARNING, words)
                                .variant(sender.from.host() + " " + group.address.host())
                                .times(sender.sent.count())
                                .likely());
            }
        }
    }

    private void describe(Group group, List<Sender> senders) {
        boolean isMost = 2 * group.sent.count() > capture.rdmaFrames;
        if (!isMost && group.sent.count() < WORTH_A_NOTE) {
            return;
        }
        List<Address> hosts =
                senders.stream().map(sender -> sender.from.host()).distinct().toList();
        Sentence words = Sentence.of("{datagrams} went to ")
                .count(group.sent.count(), "datagram")
                .and(group.address.asReceiver());
        for (int i = 0; i < Math.min(SENDERS_NAMED, hosts.size()); i++) {
            words = words.and(i == 0 ? ", from {sender}" : i == hosts.size() - 1 ? " and {sender}" : ", {sender}")
                    .host(hosts.get(i));
        }
        if (hosts.size() > SENDERS_NAMED) {
            words = words.and(senders.size() == MOST_SENDERS ? " and at least {others}" : " and {others}")
                    .count(hosts.size() - (long) SENDERS_NAMED, "other host");
        }
        Claim claim = new Claim(DatagramRule.MULTICAST_GROUP, Severity.INFO, words)
                .variant(group.address.host().toString())
                .times(group.sent.count());
        // Where it is most of the traffic, the verdict would otherwise only say that there is no connection.
        ledger.settle(Observation.of(group.sent), isMost ? claim.inHeadline(0) : claim);
    }
}
