package org.rdmascope.output.share;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Transport;
import org.rdmascope.packet.decode.InfinibandCrc;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.source.Frame;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.Slot;
import org.rdmascope.wire.gen.Codes;
import org.rdmascope.wire.gen.Headers;

/**
 * Gives a frame of the copy checksums that are as good or as bad as the original's. An original value never survives,
 * since it would let anybody test a guess at what was removed: one that cannot be checked stays zero.
 */
final class Checksums {
    private static final Slot IP_LENGTH = slot(Headers.IPV4, "ip.len");
    private static final Slot IP_HEADER_LENGTH = slot(Headers.IPV4, "ip.hdr_len");
    private static final Slot IP_SOURCE = slot(Headers.IPV4, "ip.src");
    private static final Slot IPV6_LENGTH = slot(Headers.IPV6, "ipv6.plen");
    private static final Slot IPV6_SOURCE = slot(Headers.IPV6, "ipv6.src");
    private static final int FCS_SIZE = 4;
    private static final int NONE = -1;

    /** A header with an Internet checksum. {@code protocol} is that of its pseudo-header, or {@link #NONE}. */
    private record Summed(int field, int protocol) {}

    private static final Map<Header<?>, Summed> SUMMED = Map.of(
            Headers.TCP, new Summed(slot(Headers.TCP, "tcp.checksum").firstByte(), Codes.IpProtocol.TCP),
            Headers.UDP, new Summed(slot(Headers.UDP, "udp.checksum").firstByte(), Codes.IpProtocol.UDP),
            Headers.ICMPV6, new Summed(slot(Headers.ICMPV6, "icmpv6.checksum").firstByte(), Codes.IpProtocol.ICMPV6),
            Headers.ICMP, new Summed(slot(Headers.ICMP, "icmp.checksum").firstByte(), NONE));

    private static final int IP_CHECKSUM = slot(Headers.IPV4, "ip.checksum").firstByte();

    /** A checksum over the bytes from {@code start} to {@code end}; {@code right} works it out in either frame. */
    private record Check(int start, int end, int field, int size, ByteOrder order, ToLongFunction<byte[]> right) {}

    private final InfinibandCrc infiniband = new InfinibandCrc();
    private final List<Check> checks = new ArrayList<>();
    private byte[] original = new byte[0];

    /** The latest of each kind of header, as offsets in the frame. */
    private int lrh;

    private int network;
    private @Nullable Header<?> networkHeader;
    private int networkEnd;
    private int bth;
    private int gre;

    private static Slot slot(Header<?> header, String name) {
        return header.slots().stream()
                .filter(slot -> slot.field().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    void seal(DissectedFrame packet, byte[] copy) {
        original = packet.bytes(0);
        checks.clear();
        lrh = NONE;
        networkHeader = null;
        Dissection dissection = packet.dissection();
        for (int item = 0; item < dissection.size(); item++) {
            if (dissection.isHeader(item)
                    && dissection.source(item) == 0
                    && dissection.length(item) == dissection.header(item).size()) {
                note(dissection.header(item), dissection.offset(item), packet.frame());
            }
        }
        // The innermost first, since the outer ones cover it.
        checks.sort(Comparator.comparingInt(Check::start).reversed());
        for (Check check : checks) {
            if (check.end() <= copy.length
                    && check.field() + check.size() <= copy.length
                    && check.start() < check.end()) {
                apply(check, copy);
            }
        }
    }

    private void note(Header<?> header, int at, Frame frame) {
        Summed summed = SUMMED.get(header);
        if (summed != null && networkHeader != null) {
            addInternet(at, networkEnd, at + summed.field(), summed.protocol());
        } else if (header == Headers.IPV4 || header == Headers.IPV6 || header == Headers.GRH) {
            noteNetwork(header, at, frame);
        } else if (header == Headers.GRE) {
            gre = at;
        } else if (header == Headers.GRE_CHECKSUM && networkHeader != null) {
            addInternet(gre, networkEnd, at, NONE);
        } else if (header == Headers.LRH) {
            lrh = at;
        } else if (header == Headers.BTH) {
            bth = at;
        } else if (header == Headers.ICRC) {
            addInvariant(at);
        } else if (header == Headers.VCRC) {
            int start = lrh;
            checks.add(new Check(
                    start,
                    at,
                    at,
                    header.size(),
                    ByteOrder.LITTLE_ENDIAN,
                    bytes -> InfinibandCrc.variantOf(bytes, start, at - start)));
        } else if (header == Headers.ETHERNET && at == frame.pseudoHeader) {
            addFrameCheck(at);
        }
    }

    private void noteNetwork(Header<?> header, int at, Frame frame) {
        networkHeader = header;
        network = at;
        boolean four = header == Headers.IPV4;
        int length = (int) (four ? IP_LENGTH : IPV6_LENGTH).read(original, at);
        // Segmentation offload leaves the length 0.
        networkEnd = length == 0 ? frame.length : at + length + (four ? 0 : header.size());
        if (four) {
            addInternet(at, at + (int) IP_HEADER_LENGTH.read(original, at), at + IP_CHECKSUM, NONE);
        }
    }

    private void addInternet(int start, int end, int field, int protocol) {
        Slot source = networkHeader == Headers.IPV4 ? IP_SOURCE : IPV6_SOURCE;
        int addresses = network + source.firstByte();
        checks.add(new Check(start, end, field, 2, ByteOrder.BIG_ENDIAN, bytes -> {
            long sum = sum(bytes, start, field) + sum(bytes, field + 2, end);
            if (protocol != NONE) {
                sum += sum(bytes, addresses, addresses + 2 * source.bitWidth() / 8) + protocol + end - start;
            }
            long right = (0xffff - sum % 0xffff) % 0xffff;
            // Of the two zeros, UDP has the one that does not mean "no checksum".
            return right == 0 && protocol == Codes.IpProtocol.UDP ? 0xffff : right;
        }));
    }

    private static long sum(byte[] bytes, int start, int end) {
        long sum = 0;
        for (int at = start; at < end; at += 2) {
            sum += (bytes[at] & 0xff) << 8 | (at + 1 < end ? bytes[at + 1] & 0xff : 0);
        }
        return sum;
    }

    private void addInvariant(int at) {
        Transport transport =
                lrh != NONE ? Transport.INFINIBAND : networkHeader == Headers.GRH ? Transport.ROCEV1 : Transport.ROCEV2;
        int start = networkHeader == null || network < lrh ? lrh : network;
        int transportHeader = bth;
        // It masks the checksums before the BTH, and UDP's covers it.
        checks.add(new Check(
                transportHeader,
                at,
                at,
                Headers.ICRC.size(),
                ByteOrder.LITTLE_ENDIAN,
                bytes -> infiniband.invariantOf(transport, bytes, start, transportHeader, at)));
    }

    /** Nothing says whether a frame ends with its FCS, except that it is right. */
    private void addFrameCheck(int start) {
        int end = original.length - FCS_SIZE;
        Check check = new Check(start, end, end, FCS_SIZE, ByteOrder.LITTLE_ENDIAN, bytes -> {
            CRC32 crc = new CRC32();
            crc.update(bytes, start, end - start);
            return crc.getValue();
        });
        if (stored(check) == check.right().applyAsLong(original)) {
            checks.add(check);
        }
    }

    private void apply(Check check, byte[] copy) {
        long stored = stored(check);
        boolean good = stored == check.right().applyAsLong(original);
        long value = standIn(check.right().applyAsLong(copy), good, stored == 0);
        ByteBuffer out = ByteBuffer.wrap(copy).order(check.order());
        if (check.size() == Short.BYTES) {
            out.putShort(check.field(), (short) value);
        } else {
            out.putInt(check.field(), (int) value);
        }
    }

    /** A sender that does not use a checksum leaves it zero, and that stays. */
    static long standIn(long right, boolean wasGood, boolean wasZero) {
        return wasGood ? right : wasZero ? 0 : right == 1 ? 2 : right ^ 1;
    }

    private long stored(Check check) {
        ByteBuffer in = ByteBuffer.wrap(original).order(check.order());
        return check.size() == Short.BYTES
                ? in.getChar(check.field())
                : Integer.toUnsignedLong(in.getInt(check.field()));
    }
}
