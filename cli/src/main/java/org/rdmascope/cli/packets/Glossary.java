package org.rdmascope.cli.packets;

import java.util.List;
import java.util.Locale;
import org.rdmascope.cli.terminal.UsageException;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.ValueNames;

/** The reports of {@code -G}, in tshark's tab-separated layouts, and the field reference. */
final class Glossary {
    private Glossary() {}

    static String report(String name, GrammarFields own) {
        if (name.equals("reference")) {
            return reference();
        }
        StringBuilder out = new StringBuilder();
        for (Field field : FieldNames.sorted(own)) {
            boolean protocol = field.kind() == Field.Kind.PROTOCOL;
            switch (name) {
                case "fields" ->
                    out.append(
                            protocol
                                    ? row("P", field.label(), field.name())
                                    : row(
                                            "F",
                                            field.label(),
                                            field.name(),
                                            type(field),
                                            field.protocol().isEmpty() ? "_ws" : field.protocol(),
                                            base(field),
                                            "0x0",
                                            ""));
                case "protocols" -> out.append(protocol ? row(field.label(), field.summary(), field.name()) : "");
                case "values" ->
                    field.names()
                            .all()
                            .forEach((value, words) -> out.append(row("V", field.name(), value.toString(), words)));
                default ->
                    throw new UsageException(
                            "-G " + name + " is not supported; there are fields, protocols, values and reference");
            }
        }
        return out.toString();
    }

    private static String row(String... cells) {
        return String.join("\t", cells) + "\n";
    }

    static String type(Field field) {
        return switch (field.kind()) {
            case PROTOCOL -> "FT_PROTOCOL";
            case LABEL -> "FT_NONE";
            case UNSIGNED -> "FT_UINT" + (field.bits() + 7) / 8 * 8;
            case SIGNED -> "FT_INT" + (field.bits() + 7) / 8 * 8;
            case REAL -> "FT_DOUBLE";
            case FLAG -> "FT_BOOLEAN";
            case FRAME -> "FT_FRAMENUM";
            case TIME -> "FT_ABSOLUTE_TIME";
            case DURATION -> "FT_RELATIVE_TIME";
            case BYTES -> "FT_BYTES";
            case TEXT -> "FT_STRING";
            case MAC -> "FT_ETHER";
            case IPV4 -> "FT_IPv4";
            case IPV6 -> "FT_IPv6";
        };
    }

    private static String base(Field field) {
        return field.kind() != Field.Kind.UNSIGNED ? "" : field.hexDigits() > 0 ? "BASE_HEX" : "BASE_DEC";
    }

    private static String reference() {
        StringBuilder out = new StringBuilder("""
                # Fields

                Every name that works in a [display filter](filters.md), with `-e` and as a column. `rdmascope -G values` lists the
                names of enumerated values.

                This page is generated from the grammars in `ksy/`. To regenerate it:

                    ./rdmascope -G reference > docs/fields.md
                """);
        List<Field> fields = FieldNames.sorted();
        for (Field protocol : fields) {
            if (protocol.kind() == Field.Kind.PROTOCOL) {
                section(out, protocol.label() + " (`" + protocol.name() + "`)", protocol.name(), fields);
            }
        }
        section(out, "Columns, marks and others", "", fields);
        return out.toString();
    }

    private static void section(StringBuilder out, String title, String protocol, List<Field> fields) {
        out.append("\n## ").append(title).append("\n\n| Field | Type | Meaning |\n|---|---|---|\n");
        for (Field field : fields) {
            if (field.kind() != Field.Kind.PROTOCOL && field.protocol().equals(protocol)) {
                out.append("| `" + field.name() + "` | " + inWords(field) + " | "
                        + field.label().replace("|", "\\|") + " |\n");
            }
        }
    }

    private static String inWords(Field field) {
        return switch (field.kind()) {
            case UNSIGNED ->
                (field.hexDigits() > 0 ? "hex" : "number") + (ValueNames.NONE.equals(field.names()) ? "" : ", named");
            case FRAME -> "frame number";
            case DURATION -> "seconds";
            case MAC -> "Ethernet address";
            case IPV4 -> "IPv4 address";
            case IPV6 -> "IPv6 address";
            default -> field.kind().name().toLowerCase(Locale.ROOT);
        };
    }
}
