package org.rdmascope.packet.dissection;

import java.util.ArrayList;
import java.util.List;

/** A run of bytes in a frame; {@code offset} counts from the frame's first byte. */
public record Span(long frame, int offset, int length) {
    /** Where some of the bytes lie that these spans hold when they are joined. */
    public static List<Span> within(List<Span> spans, int offset, int count) {
        List<Span> covering = new ArrayList<>();
        int position = 0;
        for (Span span : spans) {
            int from = Math.max(offset, position);
            int to = Math.min(offset + count, position + span.length());
            if (from < to) {
                covering.add(new Span(span.frame(), span.offset() + from - position, to - from));
            }
            position += span.length();
        }
        return covering;
    }
}
