package org.rdmascope.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rdmascope.generator.Registry.Field;
import org.rdmascope.generator.Registry.Header;
import org.rdmascope.generator.Registry.Slot;

/**
 * Writes the registry as Java source. The code is plain switches and arrays, with no lambdas and no reflection, because
 * it runs at every start of the command line.
 */
final class SourceWriter {
    static final String PREAMBLE = """
            // Generated from the .ksy grammars. Do not edit.
            package org.rdmascope.wire.gen;

            import io.kaitai.struct.KaitaiStream;
            import org.rdmascope.wire.*;

            """;

    /** A Java method holds at most 64 KB of code. */
    private static final int FIELDS_PER_METHOD = 400;

    private final Registry registry;
    private final List<Field> fields;

    SourceWriter(Registry registry) {
        this.registry = registry;
        this.fields = new ArrayList<>(registry.fields.values());
    }

    String valueNames() {
        StringBuilder out = new StringBuilder(PREAMBLE + "public final class Names {\n");
        for (Map.Entry<String, Map<Long, String>> names : registry.valueNames.entrySet()) {
            out.append("  public static final ValueNames ")
                    .append(names.getKey())
                    .append(" = new ValueNames(new long[] {");
            names.getValue().keySet().forEach(value -> out.append(value).append("L, "));
            out.append("}, new String[] {");
            names.getValue().values().forEach(label -> out.append(quoted(label)).append(", "));
            out.append("});\n");
        }
        return out.append("}\n").toString();
    }

    String codes() {
        StringBuilder out = new StringBuilder(PREAMBLE + "public final class Codes {\n");
        registry.codes.forEach((type, codes) -> {
            out.append("  public static final class %s {\n".formatted(type));
            codes.forEach((name, value) -> out.append(
                    value <= Integer.MAX_VALUE
                            ? "    public static final int %s = %d;\n".formatted(name, value)
                            : "    public static final long %s = %dL;\n".formatted(name, value)));
            out.append("  }\n");
        });
        return out.append("}\n").toString();
    }

    String fields() {
        StringBuilder out = new StringBuilder(PREAMBLE + "public final class Fields {\n");
        out.append("  static final Field[] BY_ID = new Field[%d];\n".formatted(fields.size()));
        for (int first = 0; first < fields.size(); first += FIELDS_PER_METHOD) {
            out.append("  static { from%d(); }\n  private static void from%d() {\n".formatted(first, first));
            for (int id = first; id < Math.min(first + FIELDS_PER_METHOD, fields.size()); id++) {
                Field field = fields.get(id);
                out.append("    BY_ID[%d] = new Field(%d, %s, %s, Field.Kind.%s, %d, %d, %s, %s, %s);\n"
                        .formatted(
                                id,
                                id,
                                quoted(field.name()),
                                quoted(field.label()),
                                field.kind(),
                                field.bits(),
                                field.hexDigits(),
                                field.names().isEmpty() ? "ValueNames.NONE" : "Names." + field.names(),
                                quoted(registry.protocolOf(field)),
                                quoted(registry.summaryOf(field))));
            }
            out.append("  }\n");
        }
        registry.placedByCode.stream()
                .distinct()
                .forEach(field -> out.append("  public static final Field %s = BY_ID[%d];\n"
                        .formatted(GrammarReader.constant(field.name()), fields.indexOf(field))));
        out.append("  public static final java.util.List<Field> ALL = java.util.List.of(BY_ID);\n");
        return out.append("}\n").toString();
    }

    String headers() {
        StringBuilder constants = new StringBuilder();
        StringBuilder parsers = new StringBuilder();
        StringBuilder slots = new StringBuilder();
        StringBuilder unnamed = new StringBuilder();
        List<String> all = new ArrayList<>();
        for (Header header : registry.headers) {
            int id = all.size();
            all.add(header.constant());
            constants.append("  public static final Header<%s> %s = new Header<>(%d, %d, %s, %s, %s, CATALOG);\n"
                    .formatted(
                            header.parser(),
                            header.constant(),
                            id,
                            header.size(),
                            quoted(header.label()),
                            quoted(header.protocol()),
                            quoted(header.summary())));
            parsers.append("        case %d: { var h = new %s(in%s); h._read(); return h; }\n"
                    .formatted(id, header.parser(), header.parserArgument()));
            slots.append("        case %d: return new int[] {".formatted(id));
            for (Slot slot : header.slots()) {
                slots.append("%d,%d,%d,%d,%d, "
                        .formatted(
                                fields.indexOf(slot.field()),
                                slot.bitOffset(),
                                slot.bitWidth(),
                                slot.littleEndian() ? 1 : 0,
                                slot.scale()));
            }
            slots.append("};\n");
            unnamed.append("        case %d: return new Unnamed[] {".formatted(id));
            header.unnamed()
                    .forEach(member -> unnamed.append("new Unnamed(%s, %d, %d, %b), "
                            .formatted(
                                    quoted(member.id()),
                                    member.bitOffset(),
                                    member.bitWidth(),
                                    member.littleEndian())));
            unnamed.append("};\n");
        }
        return PREAMBLE + """
                public final class Headers {
                  private static final Header.Catalog CATALOG = new Header.Catalog() {
                    public Object parse(int id, KaitaiStream in) {
                      switch (id) {
                %s        default: throw new IllegalArgumentException();
                      }
                    }
                    public java.util.List<Slot> slots(int id) {
                      int[] t = Layouts.of(id);
                      Slot[] slots = new Slot[t.length / 5];
                      for (int i = 0; i < t.length; i += 5) {
                        slots[i / 5] = new Slot(Fields.BY_ID[t[i]], t[i + 1], t[i + 2], t[i + 3] != 0, t[i + 4]);
                      }
                      return java.util.List.of(slots);
                    }
                    public java.util.List<Unnamed> unnamed(int id) {
                      return java.util.List.of(UnnamedMembers.of(id));
                    }
                  };
                  private static final class UnnamedMembers {
                    static Unnamed[] of(int id) {
                      switch (id) {
                %s        default: throw new IllegalArgumentException();
                      }
                    }
                  }
                  private static final class Layouts {
                    static int[] of(int id) {
                      switch (id) {
                %s        default: throw new IllegalArgumentException();
                      }
                    }
                  }
                %s  public static final java.util.List<Header<?>> ALL = java.util.List.of(%s);
                }
                """.formatted(parsers, unnamed, slots, constants, String.join(", ", all));
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
