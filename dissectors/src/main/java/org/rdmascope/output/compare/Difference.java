package org.rdmascope.output.compare;

import org.jspecify.annotations.Nullable;

/** One thing as each capture has it. A value is null where the capture has no such thing, and may quote packets. */
public record Difference(
        Topic topic,
        String name,
        @Nullable String good,
        @Nullable String bad,
        boolean differs) {}
