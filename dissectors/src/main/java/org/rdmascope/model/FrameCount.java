package org.rdmascope.model;

import java.io.Serializable;

/** How many frames there were of some kind, with the first and the last of them; all 0 if there were none. */
public record FrameCount(long count, long first, long last) implements Serializable {
    public static final FrameCount NONE = new FrameCount(0, 0, 0);

    /** With one more frame, which is the latest. */
    public FrameCount and(long frame) {
        return new FrameCount(count + 1, any() ? first : frame, frame);
    }

    public boolean any() {
        return count > 0;
    }
}
