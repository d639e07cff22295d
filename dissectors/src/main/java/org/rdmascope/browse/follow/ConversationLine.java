package org.rdmascope.browse.follow;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Side;

/**
 * One line of a page, safe to show.
 *
 * @param from null for a gap between messages
 * @param frame the first of its message
 */
public record ConversationLine(Kind kind, @Nullable Side from, long frame, String text) {
    public enum Kind {
        TITLE,
        DATA,
        /** It names what the capture lacks. */
        LACK
    }
}
