package org.rdmascope.generator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rdmascope.generator.Registry.Field;
import org.rdmascope.generator.Registry.Header;
import org.rdmascope.generator.Registry.Slot;

/** Reads one grammar's layouts and its keys that start with a dash (see ksy/README.md) into the registry. */
final class GrammarReader {
    private static final Pattern INTEGER = Pattern.compile("[us]([1248])(le|be)?");
    private static final Pattern BITS = Pattern.compile("b(\\d+)");

    private final JsonNode grammar;
    private final Registry registry;

    GrammarReader(JsonNode grammar, Registry registry) {
        this.grammar = grammar;
        this.registry = registry;
    }

    void read() {
        grammar.path("enums").properties().forEach(entry -> readValueNames(entry.getKey(), entry.getValue()));
        grammar.path("-protocols")
                .properties()
                .forEach(entry -> registry.placedByCode.add(registry.declare(
                        new Field(entry.getKey(), entry.getValue().asText(), "PROTOCOL", 0, 0, ""))));
        grammar.path("types").properties().forEach(entry -> readType(entry.getKey(), entry.getValue()));
        for (JsonNode field : grammar.path("-fields")) {
            String name = field.path("name").asText();
            registry.placedByCode.add(
                    declare(name, name, field, field.path("bits").asInt(64), "dec"));
            if (field.has("-summary")) {
                registry.summaries.put(name, field.path("-summary").asText());
            }
        }
        for (String key : List.of("-summaries", "-short-names")) {
            grammar.path(key)
                    .properties()
                    .forEach(entry -> registry.summaries.put(
                            entry.getKey(), entry.getValue().asText()));
        }
    }

    private void readValueNames(String id, JsonNode values) {
        Map<Long, String> labels = new LinkedHashMap<>();
        Map<String, Long> codes = registry.codes.computeIfAbsent(camelCase(id), unused -> new LinkedHashMap<>());
        for (Map.Entry<String, JsonNode> entry : values.properties()) {
            JsonNode value = entry.getValue();
            String name = (value.isObject() ? value.path("id") : value).asText();
            labels.put(Long.decode(entry.getKey()), value.path("-label").asText(name.replace('_', ' ')));
            codes.put(constant(name), Long.decode(entry.getKey()));
        }
        if (registry.valueNames.put(constant(id), labels) != null) {
            throw new IllegalArgumentException("two enums are named " + id);
        }
    }

    private void readType(String id, JsonNode type) {
        JsonNode endian =
                type.path("meta").has("endian") ? type.path("meta").path("endian") : grammar.at("/meta/endian");
        if (type.path("-view").asBoolean()) {
            addView(id, type, endian);
        }
        if (endian.isObject()) {
            addHeader(id, "_LE", ", true", type, true);
            addHeader(id, "_BE", ", false", type, false);
        } else {
            addHeader(id, "", "", type, endian.asText().equals("le"));
        }
    }

    private void addView(String id, JsonNode type, JsonNode endian) {
        List<Registry.Member> members = new ArrayList<>();
        List<Registry.Part> parts = new ArrayList<>();
        int position = 0;
        for (JsonNode member : type.path("seq")) {
            String kind = member.path("type").asText();
            String name = camelCase(member.path("id").asText());
            name = Character.toLowerCase(name.charAt(0)) + name.substring(1);
            if (member.has("size")) {
                position += 8 * member.path("size").asInt();
            } else if (grammar.path("types").path(kind).path("-view").asBoolean()) {
                parts.add(new Registry.Part(name, camelCase(kind), position / 8));
                position += place(kind, "", 0, false, new ArrayList<>(), new ArrayList<>());
            } else if (kind.matches("u[1248]|b\\d+") && !endian.asText().equals("le")) {
                int bits = Integer.parseInt(kind.substring(1)) * (kind.startsWith("u") ? 8 : 1);
                String javaType = bits == 1 ? "boolean" : kind.startsWith("u") && bits <= 16 ? "int" : "long";
                members.add(new Registry.Member(name, javaType, position, bits));
                position += bits;
            } else {
                throw new IllegalArgumentException(
                        id
                                + ": a view holds bytes, other views, and unsigned numbers that are big-endian or of either order");
            }
        }
        registry.views.add(new Registry.View(camelCase(id), constant(id), endian.isObject(), members, parts));
    }

    private void addHeader(String id, String suffix, String argument, JsonNode type, boolean littleEndian) {
        List<Slot> slots = new ArrayList<>();
        List<Registry.Unnamed> unnamed = new ArrayList<>();
        int bits = place(id, type.path("-prefix").asText(), 0, littleEndian, slots, unnamed);
        if (bits % 8 != 0) {
            throw new IllegalArgumentException(id + " does not end on a byte boundary");
        }
        String label = type.path("-label").asText(sentence(id));
        if (type.has("-self")) {
            JsonNode self = type.path("-self");
            Field whole = declare(self.path("name").asText(), label, self, bits, "label");
            slots.add(0, new Slot(whole, 0, bits, false, 1));
        }
        registry.headers.add(new Header(
                constant(id) + suffix,
                camelCase(grammar.at("/meta/id").asText()) + "." + camelCase(id),
                argument,
                label,
                type.path("-protocol").asText(grammar.path("-protocol").asText()),
                type.path("-summary").asText(),
                bits / 8,
                slots,
                unnamed));
    }

    /** Adds the slots of a type that starts at bit {@code start}, and returns its width in bits. */
    private int place(
            String typeId,
            String prefix,
            int start,
            boolean littleEndian,
            List<Slot> slots,
            List<Registry.Unnamed> unnamed) {
        JsonNode type = grammar.path("types").path(typeId);
        int position = start;
        for (JsonNode member : type.path("seq")) {
            String id = member.path("id").asText();
            if (member.has("if") || member.has("repeat") || member.has("enum")) {
                throw new IllegalArgumentException(id + ": a header is flat and fixed; no if, repeat or enum");
            }
            String nested = member.path("type").asText();
            if (!grammar.path("types").has(nested)) {
                int bits = addSlots(id, member, prefix, position, littleEndian, slots);
                if (fieldNames(id, member, prefix).isEmpty()) {
                    unnamed.add(
                            new Registry.Unnamed(typeId + ":" + id, position, bits, isSwapped(member, littleEndian)));
                }
                position += bits;
            } else {
                position += place(nested, member.path("-prefix").asText(), position, littleEndian, slots, unnamed);
            }
        }
        for (Map.Entry<String, JsonNode> view : type.path("instances").properties()) {
            int offset = start + view.getValue().path("pos").asInt() * 8;
            addSlots(view.getKey(), view.getValue(), prefix, offset, littleEndian, slots);
        }
        return position - start;
    }

    private int addSlots(
            String id, JsonNode member, String prefix, int offset, boolean littleEndian, List<Slot> slots) {
        String type = member.path("type").asText();
        Matcher integer = INTEGER.matcher(type);
        Matcher bitField = BITS.matcher(type);
        int bits;
        boolean swapped = isSwapped(member, littleEndian);
        if (integer.matches()) {
            bits = 8 * Integer.parseInt(integer.group(1));
        } else if (bitField.matches()) {
            bits = Integer.parseInt(bitField.group(1));
        } else if (type.equals("b24le")) {
            bits = 24;
        } else if (member.path("size").isInt()) {
            bits = 8 * member.path("size").asInt();
        } else {
            throw new IllegalArgumentException(id + " has no fixed size");
        }
        long mask = member.path("-mask").asLong();
        if (mask != 0 && swapped) {
            throw new IllegalArgumentException(id + ": a mask in little-endian data must be on one byte");
        }
        int width = mask == 0 ? bits : Long.bitCount(mask);
        int start = mask == 0 ? offset : offset + bits - width - Long.numberOfTrailingZeros(mask);
        String show = member.has("size") ? "bytes" : bits == 1 ? "flag" : "dec";
        for (String name : fieldNames(id, member, prefix)) {
            Field field = declare(name, sentence(id), member, width, show);
            slots.add(
                    new Slot(field, start, width, swapped, member.path("-scale").asInt(1)));
        }
        return bits;
    }

    /** Whether the member is a number whose lowest byte comes first. */
    private static boolean isSwapped(JsonNode member, boolean littleEndian) {
        String type = member.path("type").asText();
        Matcher integer = INTEGER.matcher(type);
        if (!integer.matches()) {
            return type.equals("b24le");
        }
        return !integer.group(1).equals("1") && (integer.group(2) == null ? littleEndian : type.endsWith("le"));
    }

    private static List<String> fieldNames(String id, JsonNode member, String prefix) {
        JsonNode declared = member.path("-field");
        List<String> names = new ArrayList<>();
        if (declared.isArray()) {
            declared.forEach(name -> names.add(name.asText()));
        } else if (declared.isTextual()) {
            names.add(declared.asText());
        } else if (!prefix.isEmpty() && !id.startsWith("reserved")) {
            names.add(id);
        }
        // A type that is only used inside others gets its prefix from them.
        names.removeIf(name -> prefix.isEmpty() && !name.contains(".") && !name.startsWith("/"));
        names.replaceAll(name -> name.startsWith("/") ? name.substring(1) : prefix + name);
        return names;
    }

    private Field declare(String name, String label, JsonNode node, int bits, String defaultShow) {
        String show = node.path("-show").asText(defaultShow);
        registry.homes.putIfAbsent(name, grammar.path("-protocol").asText());
        boolean hex = show.equals("hex");
        return registry.declare(new Field(
                name,
                node.path("-label").asText(label),
                hex || show.equals("dec") ? "UNSIGNED" : constant(show),
                bits,
                hex ? node.path("-digits").asInt((bits + 7) / 8 * 2) : 0,
                constant(node.path("-names").asText())));
    }

    static String constant(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }

    private static String sentence(String id) {
        return Character.toUpperCase(id.charAt(0)) + id.substring(1).replace('_', ' ');
    }

    private static String camelCase(String id) {
        return Pattern.compile("(?:^|_)(.)")
                .matcher(id)
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }
}
