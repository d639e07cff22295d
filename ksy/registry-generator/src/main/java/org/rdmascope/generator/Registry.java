package org.rdmascope.generator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Everything that the grammars declare, with names resolved and bit offsets worked out. */
final class Registry {
    /** {@code names} is the constant of the field's value names, or empty. */
    record Field(String name, String label, String kind, int bits, int hexDigits, String names) {}

    record Slot(Field field, int bitOffset, int bitWidth, boolean littleEndian, int scale) {}

    /** {@code parserArgument} is the byte order of a header that has either, as Java source. */
    record Header(
            String constant,
            String parser,
            String parserArgument,
            String label,
            String protocol,
            String summary,
            int size,
            List<Slot> slots,
            List<Unnamed> unnamed) {}

    record Unnamed(String id, int bitOffset, int bitWidth, boolean littleEndian) {}

    record Member(String name, String javaType, int bitOffset, int bitWidth) {}

    /** A view within a view. */
    record Part(String name, String view, int byteOffset) {}

    record View(String name, String constant, boolean eitherOrder, List<Member> members, List<Part> parts) {}

    final List<View> views = new ArrayList<>();
    final Map<String, Field> fields = new LinkedHashMap<>();
    final List<Header> headers = new ArrayList<>();
    final Map<String, Map<Long, String>> valueNames = new LinkedHashMap<>();

    /** For each enum's class name, the numbers by their constants' names. */
    final Map<String, Map<String, Long>> codes = new LinkedHashMap<>();

    /** Fields that Java code adds by itself, and so needs a constant for. */
    final List<Field> placedByCode = new ArrayList<>();

    /** By field name: a template for the summary line, or a protocol's short name. */
    final Map<String, String> summaries = new LinkedHashMap<>();

    /** By field name: the protocol of the type or file that first declared it. */
    final Map<String, String> homes = new LinkedHashMap<>();

    /** The protocol that the field's name starts with or, failing that, the one it was declared under. */
    String protocolOf(Field field) {
        Field root = fields.get(field.name().split("\\.", 2)[0]);
        return root != null && root.kind().equals("PROTOCOL") ? root.name() : homes.getOrDefault(field.name(), "");
    }

    String summaryOf(Field field) {
        return summaries.getOrDefault(
                field.name(), field.kind().equals("PROTOCOL") ? field.name().toUpperCase(Locale.ROOT) : "");
    }

    /** Several headers may hold one field, if they agree on what it is. */
    Field declare(Field field) {
        Field known = fields.putIfAbsent(field.name(), field);
        if (known == null) {
            return field;
        }
        if (!known.kind().equals(field.kind())) {
            throw new IllegalArgumentException(field.name() + " is both " + known.kind() + " and " + field.kind());
        }
        return known;
    }
}
