package org.rdmascope.model.path;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The taps of a capture that has several. It is published once, after the last {@link PathHop}.
 *
 * @param shared packets that two or more taps saw
 * @param late copies that came after their packet had to be passed on, and so are in no hop
 * @param unfollowed packets that were analysed without looking for their copies, because a table was full
 */
public record TapsResult(
        List<Tap> taps, long shared, @Nullable Late late, long unfollowed) implements Serializable {
    /** It {@code shares} if another tap saw some of its packets. */
    public record Tap(String name, long packets, boolean shares) implements Serializable {}

    /** The first of them was at this tap, this long after the other tap's copy. */
    public record Late(long count, String tap, long frame, long nanos) implements Serializable {}
}
