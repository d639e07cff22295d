package org.rdmascope.browse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Predicate;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.Columns;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;

/** What Find looks for. */
public record PacketSearch(Kind kind, String text) {
    public enum Kind {
        /** A display filter. */
        FILTER,
        /** Words of the packet list, in any case. */
        LIST,
        /** Text among the packet's bytes. */
        STRING,
        /** Bytes in hexadecimal. */
        HEX
    }

    /** For one thread. An {@link IllegalArgumentException} says what is wrong with the text. */
    public Predicate<DissectedFrame> compile(GrammarFields own) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("type what to find");
        }
        return switch (kind) {
            case FILTER -> filter(text, own);
            case LIST -> listed(text.toLowerCase(Locale.ROOT));
            case STRING -> containing(text.getBytes(UTF_8));
            case HEX -> containing(parseHex(text.replaceAll("0x|[\\s:.-]", "")));
        };
    }

    private static byte[] parseHex(String digits) {
        if (!digits.matches("(?:\\p{XDigit}{2})++")) {
            throw new IllegalArgumentException("bytes are pairs of hexadecimal digits, such as 00 15 13");
        }
        return HexFormat.of().parseHex(digits);
    }

    private static Predicate<DissectedFrame> containing(byte[] bytes) {
        return filter(
                "frame contains \"" + HexFormat.of().withPrefix("\\x").formatHex(bytes) + '"', GrammarFields.NONE);
    }

    private static Filter filter(String text, GrammarFields own) {
        try {
            return Filter.compile(text, own);
        } catch (FilterException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static Predicate<DissectedFrame> listed(String wanted) {
        Columns columns = new Columns();
        return packet -> {
            Columns.Row row = columns.row(packet);
            return String.join(" ", row.source(), row.destination(), row.protocol(), row.info())
                    .toLowerCase(Locale.ROOT)
                    .contains(wanted);
        };
    }
}
