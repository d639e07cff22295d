package org.rdmascope.packet.filter;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.fields.Values;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.ValueNames;

/** Reads a constant as the type of what it stands beside. */
final class Constants {
    private Constants() {}

    /** One value or, for a network in CIDR form, its first and its last address. */
    static Values read(
            Token token, Field.Kind kind, @Nullable Field field, FieldSource.Notation notation, FieldSource source)
            throws FilterException {
        String text = token.text();
        Values out = new Values();
        try {
            if (notation == FieldSource.Notation.HOST) {
                return host(text, out);
            }
            if (notation == FieldSource.Notation.WHOLE) {
                return out.add(text.startsWith("-") ? -integer(text.substring(1)) : integer(text));
            }
            return switch (kind) {
                case UNSIGNED, FRAME -> out.add(number(token, field));
                case SIGNED -> out.add(text.startsWith("-") ? -integer(text.substring(1)) : number(token, field));
                case REAL -> out.add(Double.doubleToLongBits(new BigDecimal(text).doubleValue()));
                case FLAG ->
                    out.add(
                            text.equalsIgnoreCase("true") || (!text.equalsIgnoreCase("false") && integer(text) != 0)
                                    ? 1
                                    : 0);
                case DURATION -> out.add(nanos(text));
                case TIME -> out.add(token.kind() == Token.Kind.STRING ? date(text) : nanos(text));
                case MAC -> out.add(mac(text));
                case IPV4, IPV6 -> network(text, kind, out);
                case TEXT -> add(text(token), out);
                case BYTES, PROTOCOL -> add(token.kind() == Token.Kind.STRING ? token.bytes() : bytes(text), out);
                case LABEL -> throw token.error("the other side has no value to compare; test it by its name alone");
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException | UnknownHostException e) {
            String nearest = text.contains(".") || text.contains("_") ? source.nearest(text) : null;
            throw new FilterException(
                    "\"" + token.unicode() + "\" is not " + describe(kind, field, notation)
                            + (nearest == null ? "" : "; did you mean " + nearest + "?"),
                    token.start(),
                    token.end());
        }
    }

    private static String describe(Field.Kind kind, @Nullable Field field, FieldSource.Notation notation) {
        if (notation != FieldSource.Notation.USUAL) {
            return notation == FieldSource.Notation.HOST
                    ? "an address, a network or a LID such as \"LID 5\""
                    : "a whole number of nanoseconds";
        }
        return switch (kind) {
            case UNSIGNED, SIGNED, FRAME ->
                field == null || ValueNames.NONE.equals(field.names())
                        ? "a whole number"
                        : "a whole number or the name of a value of " + field.name();
            case REAL -> "a number";
            case FLAG -> "1, 0, true or false";
            case DURATION -> "a time in seconds";
            case TIME -> "a time such as \"2024-05-17 13:02:59\"";
            case MAC -> "an Ethernet address";
            case IPV4 -> "an IPv4 address";
            case IPV6 -> "an IPv6 address";
            case TEXT -> "text in quotes";
            case BYTES, PROTOCOL -> "bytes such as 00:1f or text in quotes";
            case LABEL -> "a label";
        };
    }

    private static Values add(byte[] bytes, Values out) {
        return out.add(bytes, 0, bytes.length);
    }

    /** A single word may go without quotes, but not one that looks like a mistyped field. */
    private static byte[] text(Token token) {
        if (token.kind() == Token.Kind.WORD && token.text().contains(".")) {
            throw new IllegalArgumentException();
        }
        return token.bytes();
    }

    private static long number(Token token, @Nullable Field field) throws FilterException {
        if (field != null
                && (token.kind() == Token.Kind.STRING
                        || !Character.isDigit(token.text().charAt(0)))) {
            for (Map.Entry<Long, String> value : field.names().all().entrySet()) {
                if (essence(value.getValue()).equals(essence(token.text()))) {
                    return value.getKey();
                }
            }
        }
        long value = integer(token.text());
        // Fields narrower than a byte may be scaled, and so hold more than their bits suggest.
        int bits = field == null || field.kind() == Field.Kind.FRAME ? Long.SIZE : field.bits() <= 32 ? 32 : Long.SIZE;
        if (bits < Long.SIZE && value >>> bits != 0) {
            throw token.error(token.text() + " is too large for this field");
        }
        return value;
    }

    /** Makes "RC Send Only Invalidate" of Wireshark's "Reliable Connection (RC) - SEND Only with Invalidate". */
    private static String essence(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replaceFirst("^.*\\((\\w+)\\) - ", "$1")
                .replaceAll(" with |[^a-z0-9]", "");
    }

    private static long integer(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.startsWith("0x") || lower.startsWith("0b")) {
            return Long.parseUnsignedLong(lower.substring(2), lower.charAt(1) == 'x' ? 16 : 2);
        }
        return Long.parseUnsignedLong(lower, lower.startsWith("0") ? 8 : 10);
    }

    private static long nanos(String seconds) {
        BigDecimal value = new BigDecimal(seconds);
        if (Math.abs(value.scale()) > 30) {
            throw new ArithmeticException();
        }
        return value.movePointRight(9).setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    private static long date(String text) {
        String bare = text.replaceFirst("( UTC|Z)$", "").replaceAll(" +", " ");
        LocalDateTime time = !bare.isEmpty() && Character.isLetter(bare.charAt(0))
                ? new DateTimeFormatterBuilder()
                        .appendPattern("MMM d, uuuu ")
                        .append(DateTimeFormatter.ISO_LOCAL_TIME)
                        .toFormatter(Locale.ENGLISH)
                        .parse(bare, LocalDateTime::from)
                : LocalDateTime.parse(bare.contains(":") ? bare.replace(' ', 'T') : bare + "T00:00");
        return Duration.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC)).toNanos();
    }

    private static long mac(String text) {
        byte[] bytes = bytes(text);
        if (bytes.length != 6) {
            throw new IllegalArgumentException();
        }
        return new BigInteger(1, bytes).longValue();
    }

    private static byte[] bytes(String text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String digits = text.startsWith("0x") ? text.substring(2) : text.startsWith(":") ? text.substring(1) : text;
        for (String group : digits.replace('.', ':').replace('-', ':').split(":", -1)) {
            if (group.isEmpty()) {
                throw new IllegalArgumentException();
            }
            out.writeBytes(HexFormat.of().parseHex(group.length() == 1 ? "0" + group : group));
        }
        return out.toByteArray();
    }

    /** In the 16 bytes of an {@link Address}, so that one key can hold hosts of every family. */
    static Values host(String text, Values out) throws UnknownHostException {
        if (text.startsWith("LID ")) {
            Address lid = Address.lid(Integer.parseUnsignedInt(text.substring("LID ".length())));
            return add(
                    ByteBuffer.allocate(16)
                            .putLong(lid.high())
                            .putLong(lid.low())
                            .array(),
                    out);
        }
        if (text.contains(":")) {
            return network(text, Field.Kind.IPV6, out);
        }
        Values ends = network(text, Field.Kind.IPV4, new Values());
        for (int i = 0; i < ends.count(); i++) {
            add(
                    ByteBuffer.allocate(16)
                            .putLong(8, Address.ipv4(ends.number(i)).low())
                            .array(),
                    out);
        }
        return out;
    }

    private static Values network(String text, Field.Kind kind, Values out) throws UnknownHostException {
        int slash = text.indexOf('/');
        String address = slash < 0 ? text : text.substring(0, slash);
        byte[] first = kind == Field.Kind.IPV4 ? ipv4(address) : ipv6(address);
        int prefix = slash < 0 ? 8 * first.length : Integer.parseUnsignedInt(text.substring(slash + 1));
        if (Integer.compareUnsigned(prefix, 8 * first.length) > 0) {
            throw new IllegalArgumentException();
        }
        byte[] last = first.clone();
        for (int bit = prefix; bit < 8 * first.length; bit++) {
            first[bit / 8] = (byte) (first[bit / 8] & ~(0x80 >> (bit % 8)));
            last[bit / 8] = (byte) (last[bit / 8] | 0x80 >> (bit % 8));
        }
        for (byte[] end : slash < 0 ? List.of(first) : List.of(first, last)) {
            if (kind == Field.Kind.IPV4) {
                out.add(new BigInteger(1, end).longValue());
            } else {
                add(end, out);
            }
        }
        return out;
    }

    private static byte[] ipv4(String text) {
        String[] parts = text.split("\\.", -1);
        byte[] address = new byte[4];
        for (int i = 0; i < address.length; i++) {
            int part = parts.length == address.length ? Integer.parseInt(parts[i]) : -1;
            if (part >>> 8 != 0) {
                throw new IllegalArgumentException();
            }
            address[i] = (byte) part;
        }
        return address;
    }

    private static byte[] ipv6(String text) throws UnknownHostException {
        if (!text.contains(":")) {
            throw new IllegalArgumentException();
        }
        // In brackets it can only be a literal, so no name is ever looked up.
        byte[] parsed = InetAddress.getAllByName("[" + text + "]")[0].getAddress();
        return parsed.length == 16
                ? parsed
                : ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, parsed).array();
    }
}
