package org.rdmascope.model;

import java.io.Serializable;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A frame and its time in nanoseconds. */
public record Moment(long frame, long time) implements Serializable {
    public static final Moment NONE = new Moment(0, 0);

    /** Empty unless both are known, and the capture holds them in this order. */
    public static OptionalLong between(@Nullable Moment start, @Nullable Moment end) {
        return start == null || end == null || end.frame() < start.frame()
                ? OptionalLong.empty()
                : OptionalLong.of(end.time() - start.time());
    }
}
