package org.rdmascope.output.compare;

import org.jspecify.annotations.Nullable;

/**
 * One thing as each capture has it. A value is null where the capture has no such thing, and may quote packets.
 *
 * @param ratio the bad capture's over the good one's, if it is measured and neither is 0
 * @param frame of the bad capture, where it shows
 */
public record Difference(
        Topic topic,
        String name,
        @Nullable String good,
        @Nullable String bad,
        boolean differs,
        @Nullable Double ratio,
        @Nullable Long frame) {}
