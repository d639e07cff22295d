package org.rdmascope.cli.packets.print;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.wire.Field;

/**
 * A column of {@code -o gui.column.format}.
 *
 * @param code as tshark spells it, such as {@code %m}
 * @param fields whose values it shows, unless it is a time
 * @param occurrence counts from 1, or from the end if it is negative; 0 is all
 * @param named whether a value that has a name shows as that
 */
public record ListColumn(
        String title, String code, @Nullable TimeColumn time, List<Field> fields, int occurrence, boolean named) {
    public static final String USUAL = "No.,%m,Time,%t,Source,%s,Destination,%d,Protocol,%p,Length,%L,Info,%i";

    private static final Pattern WORD = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*+)\"|([^,\\s][^,]*)");

    /** The style is that of {@code -t}. */
    public static List<ListColumn> parse(String format, String timeStyle, GrammarFields own) {
        List<String> words =
                WORD.matcher(format).results().map(ListColumn::unquoted).toList();
        if (words.isEmpty() || words.size() % 2 != 0) {
            throw new UsageException("gui.column.format needs pairs of a title and a format, as in \"No.\",\"%m\"");
        }
        List<ListColumn> columns = new ArrayList<>();
        for (int i = 0; i < words.size(); i += 2) {
            columns.add(of(words.get(i), words.get(i + 1), timeStyle, own));
        }
        return columns;
    }

    private static String unquoted(MatchResult word) {
        return word.group(1) != null
                ? word.group(1).replaceAll("\\\\(.)", "$1")
                : word.group(2).strip();
    }

    private static ListColumn of(String title, String code, String timeStyle, GrammarFields own) {
        if (code.startsWith("%Cus:")) {
            return custom(title, code, own);
        }
        String style = switch (code) {
            case "%t" -> timeStyle;
            case "%Rt" -> "r";
            case "%Tt" -> "d";
            case "%Gt" -> "dd";
            case "%At" -> "a";
            case "%Yt" -> "ad";
            case "%Aut" -> "u";
            case "%Yut" -> "ud";
            default -> null;
        };
        if (style != null) {
            return new ListColumn(title, code, new TimeColumn(style), List.of(), 0, false);
        }
        // Names are never resolved, so the codes for resolved and unresolved addresses are the same.
        String plain = code.replaceFirst("^%[ru](?=[hn]?[sdSD]$)", "%");
        return new ListColumn(title, plain, null, fields(namesOf(plain), own), -1, false);
    }

    private static String namesOf(String code) {
        return switch (code) {
            case "%m" -> "frame.number";
            case "%s", "%ns" -> "_ws.col.def_src";
            case "%d", "%nd" -> "_ws.col.def_dst";
            case "%hs" -> "eth.src";
            case "%hd" -> "eth.dst";
            case "%S" -> "udp.srcport or tcp.srcport";
            case "%D" -> "udp.dstport or tcp.dstport";
            case "%p" -> "_ws.col.protocol";
            case "%L" -> "frame.len";
            case "%i" -> "_ws.col.info";
            case "%q" -> "vlan.id";
            case "%f" -> "ip.dsfield.dscp or ipv6.tclass.dscp";
            default ->
                throw new UsageException(
                        "the column format " + code + " is not supported; name a field with %Cus:FIELD");
        };
    }

    private static ListColumn custom(String title, String code, GrammarFields own) {
        String[] parts = code.split(":", -1);
        if (parts.length > 2 && !parts[2].matches("-?\\d{1,9}")) {
            throw new UsageException(code + " is not %Cus:FIELD[:OCCURRENCE[:R|U]]");
        }
        return new ListColumn(
                title,
                parts[0],
                null,
                fields(parts[1], own),
                parts.length > 2 ? Integer.parseInt(parts[2]) : 0,
                parts.length < 4 || !parts[3].toUpperCase(Locale.ROOT).equals("U"));
    }

    private static List<Field> fields(String names, GrammarFields own) {
        return Stream.of(names.strip().split("\\s*\\|\\|\\s*|\\s+or\\s+", -1))
                .map(name -> field(name, own))
                .toList();
    }

    /** For a name that the user typed. */
    public static Field field(String name, GrammarFields own) {
        Field field = FieldNames.find(name, own);
        if (field == null) {
            throw new UsageException(FieldNames.unknown(name, own));
        }
        return field;
    }

    boolean isSource() {
        return List.of("%s", "%ns", "%hs").contains(code);
    }

    boolean isDestination() {
        return List.of("%d", "%nd", "%hd").contains(code);
    }
}
