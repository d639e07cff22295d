package org.rdmascope.packet.fields;

/** Bytes as lines of an offset, sixteen values and their letters. */
public final class HexLines {
    public static final int PER_LINE = 16;

    private HexLines() {}

    /** The first byte is shown as that at {@code shownOffset}, with at least so many digits. */
    public static void append(byte[] bytes, int offset, int length, long shownOffset, int digits, TextBuffer out) {
        for (int line = 0; line < length; line += PER_LINE) {
            int end = offset + Math.min(length, line + PER_LINE);
            int start = out.hex(shownOffset + line, digits).append("  ").size();
            for (int at = offset + line; at < end; at++) {
                out.hex(bytes[at] & 0xff, 2).append(' ');
            }
            out.alignLeft(start, 3 * PER_LINE + 2);
            for (int at = offset + line; at < end; at++) {
                out.append(bytes[at] >= ' ' && bytes[at] < 0x7f ? bytes[at] : '.');
            }
            out.append('\n');
        }
    }
}
