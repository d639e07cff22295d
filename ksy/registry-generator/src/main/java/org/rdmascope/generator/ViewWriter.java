package org.rdmascope.generator;

import java.util.StringJoiner;

/** Writes the class Views: getters with the names and types that Kaitai Struct gives them, each reading its own bytes. */
final class ViewWriter {
    private ViewWriter() {}

    static String source(Registry registry) {
        StringBuilder out = new StringBuilder(SourceWriter.PREAMBLE + "public final class Views {\n");
        for (Registry.View view : registry.views) {
            out.append("  public static final class %s extends View {\n".formatted(view.name()));
            out.append(
                    view.eitherOrder()
                            ? "    private final boolean le;\n    public %1$s(boolean le) { super(le ? Headers.%2$s_LE : Headers.%2$s_BE); this.le = le; }\n"
                                    .formatted(view.name(), view.constant())
                            : "    public %s() { super(Headers.%s); }\n".formatted(view.name(), view.constant()));
            for (Registry.Member member : view.members()) {
                String value = view.eitherOrder()
                        ? "(le ? %s : %s)".formatted(bits(member, true), bits(member, false))
                        : bits(member, false);
                out.append("    public %s %s() { byte[] b = bytes; int i = offset; return %s; }\n"
                        .formatted(
                                member.javaType(),
                                member.name(),
                                member.javaType().equals("boolean")
                                        ? value + " != 0"
                                        : "(" + member.javaType() + ") " + value));
            }
            for (Registry.Part part : view.parts()) {
                out.append(
                        "    public %1$s %2$s() { %1$s part = new %1$s(); part.at(bytes, offset + %3$d); return part; }\n"
                                .formatted(part.view(), part.name(), part.byteOffset()));
            }
            out.append("  }\n");
        }
        return out.append("}\n").toString();
    }

    private static String bits(Registry.Member member, boolean littleEndian) {
        int first = member.bitOffset() / 8;
        int end = (member.bitOffset() + member.bitWidth() + 7) / 8;
        StringJoiner bytes = new StringJoiner(" | ", "(", ")");
        for (int at = first; at < end; at++) {
            bytes.add("(b[i + %d] & 255L) << %d".formatted(at, 8 * (littleEndian ? at - first : end - 1 - at)));
        }
        int after = 8 * end - member.bitOffset() - member.bitWidth();
        return member.bitWidth() == 8 * (end - first)
                ? bytes.toString()
                : "(%s >>> %d & %dL)".formatted(bytes, after, (1L << member.bitWidth()) - 1);
    }
}
