package org.rdmascope.analysis.hosts;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.rdmascope.analysis.Refused;
import org.rdmascope.model.Address;
import org.rdmascope.model.Bus;
import org.rdmascope.model.FrameKind;
import org.rdmascope.model.PortEvent.Sign;
import org.rdmascope.packet.decode.IbPacket;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.transport.event.Passage;
import org.rdmascope.transport.event.Refusal;
import org.rdmascope.wire.gen.Codes.AethKind;

/** Counts, for each address, what the capture shows of the events that adapters count. */
@SuppressWarnings("EnumOrdinal") // An index into an array of this class's own.
final class WireSigns {
    /** Addresses that no host has claimed yet are counted too, up to this many, since an iWARP port names its own late. */
    private static final int MAX_UNCLAIMED = 4096;

    private static final int SIGNS = Sign.values().length;
    private static final int CONGESTION_EXPERIENCED = 3;

    private final Map<Address, long[]> counts = new HashMap<>();
    private final long[] ofNobody = new long[SIGNS];

    WireSigns(Bus events) {
        events.on(Passage.class, this::packet).on(Refused.class, refused -> refusal(refused.refusal()));
    }

    void watch(Address address) {
        counts.computeIfAbsent(address, unused -> new long[SIGNS]);
    }

    private long[] of(Address address) {
        long[] known = counts.get(address);
        if (known == null && counts.size() < MAX_UNCLAIMED) {
            known = new long[SIGNS];
            counts.put(address, known);
        }
        return known == null ? ofNobody : known;
    }

    /** A copy counts as well: if the path made it, the receiver counted it. */
    private void packet(Passage passage) {
        Packet packet = passage.packet;
        long[] sender = of(packet.source);
        long[] receiver = of(packet.destination);
        add(sender, Sign.PACKET_OUT, receiver, Sign.PACKET_IN);
        if (passage.arrival == Passage.Arrival.RESENT || passage.arrival == Passage.Arrival.LATE) {
            add(sender, Sign.RESENT_OUT, receiver, Sign.RESENT_IN);
        }
        if (packet.trafficClass >= 0 && (packet.trafficClass & 3) == CONGESTION_EXPERIENCED) {
            receiver[Sign.MARK_IN.ordinal()]++;
        }
        if (passage.kind == FrameKind.NOTIFICATION) {
            add(sender, Sign.CNP_OUT, receiver, Sign.CNP_IN);
        } else if (passage.kind == FrameKind.RETRY && packet instanceof IbPacket nak) {
            if (nak.syndromeKind() == AethKind.RNR_NAK) {
                add(sender, Sign.RNR_NAK_OUT, receiver, Sign.RNR_NAK_IN);
            } else {
                add(sender, Sign.SEQUENCE_NAK_OUT, receiver, Sign.SEQUENCE_NAK_IN);
            }
        }
    }

    private void refusal(Refusal refusal) {
        long[] sender = of(refusal.connection().end(refusal.by()).address);
        long[] receiver = of(refusal.connection().end(refusal.by().peer()).address);
        if (refusal.kind() == Refusal.Kind.ACCESS) {
            add(sender, Sign.ACCESS_ERROR_OUT, receiver, Sign.ACCESS_ERROR_IN);
        } else {
            add(sender, Sign.OTHER_REFUSAL_OUT, receiver, Sign.OTHER_REFUSAL_IN);
        }
    }

    private static void add(long[] sender, Sign out, long[] receiver, Sign in) {
        sender[out.ordinal()]++;
        receiver[in.ordinal()]++;
    }

    long count(Set<Address> addresses, Sign sign) {
        return addresses.stream()
                .map(counts::get)
                .filter(Objects::nonNull)
                .mapToLong(signs -> signs[sign.ordinal()])
                .sum();
    }
}
