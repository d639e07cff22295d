package org.rdmascope.api;

import java.util.OptionalInt;
import java.util.OptionalLong;

/** Inside the engine, a negative number stands for one that the wire does not show. */
final class Known {
    private Known() {}

    static OptionalInt of(int value) {
        return value < 0 ? OptionalInt.empty() : OptionalInt.of(value);
    }

    static OptionalLong of(long value) {
        return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
    }
}
