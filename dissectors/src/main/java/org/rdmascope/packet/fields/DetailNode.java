package org.rdmascope.packet.fields;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.wire.Field;

/**
 * One line of the detail tree. It keeps nothing of the frame, so it outlives it.
 *
 * @param field null for a header that has no name of its own
 * @param text the line as people read it
 * @param value the value as filters and JSON spell it; empty for a protocol, a label or a bare header
 * @param source whose bytes it stands for: 0 the frame's, n the n-th reassembled message's, or {@link Dissection#NO_SOURCE}
 * @param bitOffset from the first bit of the source
 */
public record DetailNode(
        @Nullable Field field,
        String text,
        String value,
        int source,
        int bitOffset,
        int bitLength,
        List<DetailNode> children,
        boolean breaksRule) {
    public DetailNode(
            @Nullable Field field,
            String text,
            String value,
            int source,
            int bitOffset,
            int bitLength,
            List<DetailNode> children) {
        this(field, text, value, source, bitOffset, bitLength, children, false);
    }

    public boolean hasBytes() {
        return source != Dissection.NO_SOURCE && bitLength > 0;
    }

    /** Whether it is a field that breaks a rule, or holds one. */
    public boolean isWrong() {
        return breaksRule || children.stream().anyMatch(DetailNode::isWrong);
    }

    public int firstByte() {
        return bitOffset >>> 3;
    }

    /** The offset just past the last byte that holds one of its bits. */
    public int endByte() {
        return (bitOffset + bitLength + 7) >>> 3;
    }

    /** A display filter for frames that have this value, or null. */
    public @Nullable String filter() {
        if (field == null) {
            return null;
        }
        return switch (field.kind()) {
            case PROTOCOL, LABEL -> field.name();
            // An escape that printing made is read back as the byte that it stands for.
            case TEXT, TIME -> field.name() + " == \"" + value.replaceAll("\\\\(?!x[0-9a-f]{2})|\"", "\\\\$0") + '"';
            default -> value.isEmpty() ? field.name() : field.name() + " == " + value;
        };
    }
}
