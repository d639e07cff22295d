package org.rdmascope.output.share;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Replaces addresses one to one. Two that share a prefix still do, so subnets and racks stay recognisable, and so does an
 * address's kind. An address that is built from another (a GID from an IP address or a GUID, a GUID from a MAC address)
 * is built from that one's pseudonym. Addresses that name nobody, such as broadcast, stay.
 */
final class AddressPseudonyms {
    private static final int LOOPBACK = 127;
    private static final int FIRST_MULTICAST = 224;

    /** The group bit and the locally-administered bit of a MAC address or GUID. */
    private static final int FLAGS = 0x03;

    private static final byte[] IEEE_GROUPS = HexFormat.of().parseHex("0180c20000");
    private static final byte[] LOCAL_GROUPS = HexFormat.of().parseHex("e00000");
    private static final byte[] MAPPED_IPV4 = HexFormat.of().parseHex("00000000000000000000ffff");
    private static final byte[] LINK_LOCAL = HexFormat.of().parseHex("fe80000000000000");

    private final Secret secret;
    private final List<Integer> firstOctets = new ArrayList<>();

    AddressPseudonyms(Secret secret) {
        this.secret = secret;
        IntStream.range(1, FIRST_MULTICAST).filter(octet -> octet != LOOPBACK).forEach(firstOctets::add);
        firstOctets.sort(
                Comparator.comparingInt(octet -> secret.below(Integer.MAX_VALUE, "octet", octet, new byte[0])));
    }

    byte[] mac(byte[] address) {
        return namesNobody(address) || startsWith(address, IEEE_GROUPS) ? address : scramble("mac", address, 0, FLAGS);
    }

    byte[] ipv4(byte[] address) {
        int first = address[0] & 0xff;
        if (namesNobody(address) || first == LOOPBACK || startsWith(address, LOCAL_GROUPS)) {
            return address;
        }
        byte[] replaced = scramble("ipv4", address, 1, 0);
        int place = firstOctets.indexOf(first);
        if (place >= 0) {
            // The next in a shuffled ring, so that no unicast address stays in its own network.
            replaced[0] = firstOctets.get((place + 1) % firstOctets.size()).byteValue();
        }
        return replaced;
    }

    byte[] guid(byte[] id) {
        if (namesNobody(id)) {
            return id;
        }
        if (id[3] != (byte) 0xff || id[4] != (byte) 0xfe) {
            return scramble("guid", id, 0, FLAGS);
        }
        byte[] mac = mac(new byte[] {(byte) (id[0] ^ 2), id[1], id[2], id[5], id[6], id[7]});
        return new byte[] {(byte) (mac[0] ^ 2), mac[1], mac[2], id[3], id[4], mac[3], mac[4], mac[5]};
    }

    /** An IPv6 address or a GID. */
    byte[] ipv6(byte[] address) {
        ByteBuffer words = ByteBuffer.wrap(address);
        long low = words.getLong(8);
        if (words.getLong(0) == 0 && (low == 0 || low == 1)) {
            return address;
        }
        if (startsWith(address, MAPPED_IPV4) || (words.getLong(0) == 0 && low >>> 32 == 0)) {
            return joined(Arrays.copyOf(address, 12), ipv4(Arrays.copyOfRange(address, 12, 16)));
        }
        if (address[0] == (byte) 0xff) {
            // Bytes 2 to 5 hold IPoIB's signature and partition. A well-known group has little else.
            boolean ofIpoib = address[3] == 0x1b;
            boolean wellKnown = (low >>> 8 == 0 || low == 0xffff_ffffL) && (ofIpoib || words.getLong(0) << 16 == 0);
            return wellKnown ? address : scramble("group", address, ofIpoib ? 6 : 2, 0);
        }
        byte[] prefix = Arrays.copyOf(address, 8);
        return joined(
                Arrays.equals(prefix, LINK_LOCAL) ? prefix : scramble("prefix", prefix, 1, 0),
                guid(Arrays.copyOfRange(address, 8, 16)));
    }

    /** Flips each bit or not, as the secret and all the bits before it decide. */
    private byte[] scramble(String purpose, byte[] value, int keptBytes, int keptOfFirstByte) {
        byte[] replaced = value.clone();
        for (int at = keptBytes; at < value.length; at++) {
            byte[] choices = secret.hash(purpose, at, value, at);
            int flips = 0;
            for (int bit = 7; bit >= 0; bit--) {
                int choice = (0x100 | (value[at] & 0xff)) >> (bit + 1);
                flips |= (choices[choice >> 3] >> (choice & 7) & 1) << bit;
            }
            replaced[at] = (byte) (value[at] ^ (at == 0 ? flips & ~keptOfFirstByte : flips));
        }
        return replaced;
    }

    static boolean namesNobody(byte[] address) {
        return (address[0] == 0 || address[0] == -1)
                && IntStream.range(1, address.length).allMatch(at -> address[at] == address[0]);
    }

    private static boolean startsWith(byte[] address, byte[] prefix) {
        return Arrays.equals(address, 0, prefix.length, prefix, 0, prefix.length);
    }

    static byte[] joined(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
