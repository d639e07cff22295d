package org.rdmascope.output.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Gives the bytes that stand for a field's in the copy. They are always as many. */
final class Replacements {
    private static final int REMEMBERED = 1 << 14;

    /** No-operation, segment size, window scale, SACK permitted, SACK and time stamps. Others hold addresses or keys. */
    private static final Set<Integer> PLAIN_TCP_OPTIONS = Set.of(1, 2, 3, 4, 5, 8);

    /** Keys of iSCSI's standards whose values are replaced. Any other key that is no setting is a name itself. */
    private static final Pattern STANDARD_KEY = Pattern.compile(
            "(Initiator|Target)(Name|Alias)|TargetAddress|SendTargets|CHAP_[CINR]|SRP_(U|s|A|B|M|HM)|KRB_AP_RE[QP]");

    private record Original(Treatment treatment, ByteBuffer bytes) {}

    private final KeepList list;
    private final AddressPseudonyms addresses;
    private final NamePseudonyms names;
    private final Map<Original, byte[]> remembered = new HashMap<>();
    private final Set<Treatment> used = EnumSet.noneOf(Treatment.class);

    Replacements(KeepList list, Secret secret) {
        this.list = list;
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
            case KEEP -> value;
            case ZERO -> new byte[value.length];
            case TCP_OPTIONS -> tcpOptions(value);
            case MAC -> parts(value, 0, 6, 6, addresses::mac);
            case IPV4 -> parts(value, 0, 4, 4, addresses::ipv4);
            case IPV6 -> parts(value, 0, 16, 16, addresses::ipv6);
            case GUID -> parts(value, 0, 8, 8, addresses::guid);
            case GUID_PAIR -> parts(value, 0, 8, 16, addresses::guid);
            case IPOIB_ADDRESS -> parts(value, 4, 16, 20, addresses::ipv6);
            case LUSTRE_NID -> parts(value, 4, 4, 8, addresses::ipv4);
            case NAME -> names.name(value);
            case LOGIN_PAIR -> loginPair(value);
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

    private byte[] loginPair(byte[] pair) {
        String text = new String(pair, ISO_8859_1);
        int equals = text.indexOf('=');
        String key = text.substring(0, Math.max(0, equals));
        if (list.isIscsiSetting(key) || text.equals("SendTargets=All")) {
            return pair;
        }
        return STANDARD_KEY.matcher(key).matches()
                ? AddressPseudonyms.joined(
                        Arrays.copyOf(pair, equals + 1), names.name(Arrays.copyOfRange(pair, equals + 1, pair.length)))
                : names.name(pair);
    }

    private static byte[] tcpOptions(byte[] options) {
        byte[] kept = new byte[options.length];
        for (int at = 0; at < options.length && options[at] != 0; ) {
            int kind = options[at] & 0xff;
            int size = kind == 1 || at + 1 == options.length ? 1 : Math.max(2, options[at + 1] & 0xff);
            System.arraycopy(
                    options, at, kept, at, Math.min(options.length - at, PLAIN_TCP_OPTIONS.contains(kind) ? size : 2));
            at += size;
        }
        return kept;
    }
}
