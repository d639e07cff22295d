package org.rdmascope.transport.copies;

import static org.rdmascope.packet.decode.Hashes.mix;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.packet.decode.TcpSegment;

/**
 * Tells the copies that a mirror makes from packets that their sender sent again. Time cannot: adapters resend after
 * microseconds, and mirrors copy after milliseconds. A copy has its original's IP id, or has crossed a router or changed
 * its VLAN since. Where a sender does not number its packets, what gives a mirror away is that it doubles nearly all.
 */
public final class CopyFilter {
    /** No mirror lags longer, and a sender's 16-bit count may come round. */
    private static final long HORIZON_NANOS = 50_000_000;

    private static final int MAX_SENDERS = 1 << 16;
    private static final int VLAN_BITS = 13;
    private static final int ROUTE_BITS = VLAN_BITS + Byte.SIZE;
    private static final int TIME_SHIFT = ROUTE_BITS + 2;
    private static final long ROUTE = (1L << ROUTE_BITS) - 1;
    private static final long ONE_REPEAT = 1L << ROUTE_BITS;

    private final RecentPrints recent = new RecentPrints();
    private final Map<Address, SenderHabit> senders = new HashMap<>();

    /** The last two senders. Packets mostly alternate between them. */
    private @Nullable SenderHabit latest;

    private @Nullable SenderHabit beforeLatest;
    private long inspected;

    /** The part of the work that needs no other packet, for a thread that decodes ahead. */
    public static void prepare(Packet packet) {
        long print;
        if (packet instanceof IbPacket ib) {
            print = print(ib);
        } else if (packet instanceof TcpSegment tcp) {
            print = mix(mix(tcp.sequence, tcp.acknowledgment), (long) tcp.checksum << 16 | tcp.window);
        } else {
            return;
        }
        print = mix(print, (long) flowOf(packet) << 32 ^ (long) packet.payload.length() << 16 ^ packet.identification);
        long hosts = mix(packet.source.low(), packet.destination.low());
        print = mix(print, hosts);
        if (packet instanceof IbPacket ib && ib.sourceQp == Packet.ABSENT) {
            long place = mix(hosts, 2L * ib.destinationQp + (ib.opcode.isResponse() ? 1 : 0)) + ib.psn;
            print = place << (Long.SIZE - RecentPrints.PLACE_BITS) | print >>> RecentPrints.PLACE_BITS;
        }
        packet.fingerprint = print | 1;
    }

    /** Brings what {@link #inspect} will read into the processor's cache, if it is likely to be asked. The result means nothing. */
    public long fetch(Packet prepared) {
        return prepared.labelPrint == 0 ? recent.fetch(prepared.fingerprint) : 0;
    }

    private static int flowOf(Packet packet) {
        return packet instanceof TcpSegment tcp
                ? tcp.sourcePort << 16 | tcp.destinationPort
                : ((IbPacket) packet).destinationQp;
    }

    /** Takes a packet that is known to be no copy, and may be the original of one. */
    public void remember(Packet packet) {
        if (packet.fingerprint == 0) {
            prepare(packet);
        }
        SenderHabit sender = habitOf(packet.source);
        sender.lastPrint = packet.fingerprint;
        sender.lastPlace = ++inspected;
        recent.add(packet.fingerprint, stampOf(packet));
        sender.sent(flowOf(packet), packet.identification, packet.time);
    }

    private static long stampOf(Packet packet) {
        return packet.time << TIME_SHIFT | (packet.hopLimit & 0xffL) << VLAN_BITS | (packet.vlan + 1);
    }

    /** Null for a packet that is no copy. The answer for one that may be can take later packets. */
    public @Nullable Suspicion inspect(Packet packet) {
        if (packet.fingerprint == 0) {
            prepare(packet);
        }
        long print = packet.fingerprint;
        if (print == 0) {
            return null;
        }
        SenderHabit sender = habitOf(packet.source);
        long repeatedPlace = print == sender.lastPrint ? sender.lastPlace : -1;
        sender.lastPrint = print;
        sender.lastPlace = ++inspected;
        long stamp = stampOf(packet);
        int slot = recent.find(print);
        if (slot >= 0) {
            long first = recent.value(slot);
            long lag = ((stamp >> TIME_SHIFT) - (first >> TIME_SHIFT)) << TIME_SHIFT >> TIME_SHIFT;
            if (Math.abs(lag) <= HORIZON_NANOS) {
                if ((first & ROUTE) != (stamp & ROUTE)) {
                    return Suspicion.CERTAIN;
                }
                int earlier = (int) (first >> ROUTE_BITS & 3);
                recent.set(slot, earlier == 3 ? first - ONE_REPEAT : first + ONE_REPEAT);
                SenderHabit receiver = senders.get(packet.destination);
                boolean adjacent = repeatedPlace > (receiver == null || receiver == sender ? 0 : receiver.lastPlace);
                boolean askedFor = receiver != null && receiver.lastRetryTime >= packet.time - lag;
                return sender.repeated(earlier + 1, lag, adjacent, askedFor, () -> senders.get(packet.destination));
            }
            recent.set(slot, stamp);
        } else {
            recent.add(print, stamp);
        }
        sender.sent(flowOf(packet), packet.identification, packet.time);
        if (packet instanceof IbPacket ib && ib.asksForRetry()) {
            sender.lastRetryTime = packet.time;
        }
        return null;
    }

    private SenderHabit habitOf(Address source) {
        if (latest != null && latest.sender.equals(source)) {
            return latest;
        }
        if (beforeLatest != null && beforeLatest.sender.equals(source)) {
            return beforeLatest;
        }
        if (senders.size() == MAX_SENDERS && !senders.containsKey(source)) {
            senders.clear();
            latest = null;
        }
        beforeLatest = latest;
        latest = senders.computeIfAbsent(source, SenderHabit::new);
        return latest;
    }

    private static long print(IbPacket packet) {
        long print = mix(
                (long) packet.psn << 32 ^ packet.opcode.value() << 16 ^ (packet.syndrome & 0x1ff),
                (long) packet.sourceQp << 32 ^ packet.attribute ^ packet.address);
        // Datagrams need not differ in their PSNs.
        for (int i = 0; packet.sourceQp != Packet.ABSENT && i < Math.min(Long.BYTES, packet.payload.captured()); i++) {
            print = mix(print, packet.payload.byteAt(i));
        }
        return print;
    }
}
