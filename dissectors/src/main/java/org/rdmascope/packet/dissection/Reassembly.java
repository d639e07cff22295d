package org.rdmascope.packet.dissection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Joins payloads into one message, keeping its first bytes and the frames that they came from. */
public final class Reassembly {
    private static final int SPAN_COST = 40;

    private final String label;
    private final int limit;
    private final List<Span> spans = new ArrayList<>();
    private byte[] bytes = new byte[0];
    private int captured;
    private int length;
    private long lastFrame;
    private boolean overrun;

    /** Bytes past {@code limit}, or after a part that is missing, are counted and not kept. */
    public Reassembly(String label, int limit) {
        this.label = label;
        this.limit = limit;
    }

    /** Bytes that were worked out from a frame, as by decompressing, and so lie nowhere on the wire. */
    public static Payload derived(String label, byte[] bytes, long frame) {
        Reassembly whole = new Reassembly(label, bytes.length);
        whole.bytes = bytes;
        whole.captured = bytes.length;
        whole.length = bytes.length;
        whole.lastFrame = frame;
        return whole.payload();
    }

    public void append(Payload part) {
        int kept = captured == length ? Math.min(part.captured(), limit - captured) : 0;
        if (kept > 0) {
            if (captured + kept > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(limit, Math.max(captured + kept, 2 * bytes.length)));
            }
            System.arraycopy(part.bytes(), part.offset(), bytes, captured, kept);
            spans.addAll(part.slice(0, kept).spans());
            captured += kept;
        }
        length = (int) Math.min(Integer.MAX_VALUE, (long) length + part.length());
        lastFrame = Math.max(lastFrame, part.frame());
    }

    /** A reader needed more than was kept. */
    void overrun() {
        overrun |= captured == limit;
    }

    /** Whether the limit, and not the capture, has kept bytes from a reader. */
    public boolean isOverrun() {
        return overrun;
    }

    public String label() {
        return label;
    }

    public int length() {
        return length;
    }

    public int captured() {
        return captured;
    }

    /** The memory that it holds, which for many tiny parts is far more than their bytes. */
    public int cost() {
        return captured + SPAN_COST * spans.size();
    }

    public Payload payload() {
        return new Payload(bytes, 0, captured, length, lastFrame, 0, this);
    }

    List<Span> spans(int offset, int count) {
        return Span.within(spans, offset, count);
    }
}
