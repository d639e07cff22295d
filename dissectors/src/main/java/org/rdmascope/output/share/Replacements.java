package org.rdmascope.output.share;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives the bytes that stand for a field's in the copy. They are always as many. */
final class Replacements {
    private static final int REMEMBERED = 1 << 14;

    /** The legal sizes of segment size, window scale, SACK and time stamps. Other options hold addresses or keys. */
    private static final Map<Integer, Set<Integer>> PLAIN_TCP_OPTIONS =
            Map.of(2, Set.of(4), 3, Set.of(3), 5, Set.of(10, 18, 26, 34), 8, Set.of(10));

    /** The service ids below this are a port space and a port. */
    private static final long PORT_SERVICES_END = 0x200_0000;

    private record Original(Treatment treatment, ByteBuffer bytes) {}

    private final AddressPseudonyms addresses;
    private final NamePseudonyms names;
    private final Map<Original, byte[]> remembered = new HashMap<>();
    private final Set<Treatment> used = EnumSet.noneOf(Treatment.class);

    Replacements(Secret secret) {
        addresses = new AddressPseudonyms(secret);
        names = new NamePseudonyms(secret);
    }

    /** The result must not be changed. */
    byte[] of(Treatment treatment, byte[] original) {
        if (treatment == Treatment.TCP_OPTIONS) {
            return tcpOptions(original);
        }
        if (remembered.size() == REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(new Original(treatment, ByteBuffer.wrap(original)), unused -> {
            byte[] replaced = replace(treatment, original);
            if (!Arrays.equals(replaced, original)) {
                used.add(treatment);
            }
            return replaced;
        });
    }

    /** In words, the kinds of thing that were replaced so far. */
    List<String> kinds() {
        return used.stream()
                .map(kind -> kind.replaces)
                .filter(words -> !words.isEmpty())
                .distinct()
                .toList();
    }

    private byte[] replace(Treatment treatment, byte[] value) {
        return switch (treatment) {
            case TCP_OPTIONS -> tcpOptions(value);
            case MAC -> parts(value, 0, 6, 6, addresses::mac);
            case IPV4 -> parts(value, 0, 4, 4, addresses::ipv4);
            case IPV6 -> parts(value, 0, 16, 16, addresses::ipv6);
            case GUID -> parts(value, 0, 8, 8, addresses::guid);
            case SERVICE_ID -> parts(value, 0, 8, 8, this::serviceId);
            case GUID_PAIR -> parts(value, 0, 8, 16, addresses::guid);
            case IPOIB_ADDRESS -> parts(value, 4, 16, 20, addresses::ipv6);
            case LUSTRE_NID -> parts(value, 4, 4, 8, addresses::ipv4);
            case NAME -> names.name(value);
            case LOGIN_PAIR -> LoginPairs.replace(value, names);
            case OPAQUE -> names.opaque(value);
        };
    }

    /** Keeps the first bytes and replaces the addresses after them. A value that the capture cut is zeroed. */
    private static byte[] parts(byte[] value, int kept, int each, int whole, UnaryOperator<byte[]> pseudonym) {
        if (value.length != whole) {
            return new byte[value.length];
        }
        byte[] replaced = value.clone();
        for (int at = kept; at < whole; at += each) {
            System.arraycopy(pseudonym.apply(Arrays.copyOfRange(value, at, at + each)), 0, replaced, at, each);
        }
        return replaced;
    }

    private byte[] serviceId(byte[] id) {
        return Long.compareUnsigned(ByteBuffer.wrap(id).getLong(), PORT_SERVICES_END) < 0 ? id : addresses.guid(id);
    }

    private static byte[] tcpOptions(byte[] options) {
        byte[] kept = new byte[options.length];
        for (int at = 0; at < options.length && options[at] != 0; ) {
            int kind = options[at] & 0xff;
            int size = kind == 1 || at + 1 == options.length ? 1 : Math.max(2, options[at + 1] & 0xff);
            boolean plain = PLAIN_TCP_OPTIONS.getOrDefault(kind, Set.of()).contains(size);
            System.arraycopy(options, at, kept, at, Math.min(options.length - at, plain ? size : Math.min(size, 2)));
            at += size;
        }
        return kept;
    }
}
