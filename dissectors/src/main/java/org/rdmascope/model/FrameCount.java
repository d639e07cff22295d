package org.rdmascope.model;

import java.io.Serializable;

/** How many frames there were of some kind, with the first and the last of them; all 0 if there were none. */
public record FrameCount(long count, long first, long last) implements Serializable {
    public boolean any() {
        return count > 0;
    }
}
