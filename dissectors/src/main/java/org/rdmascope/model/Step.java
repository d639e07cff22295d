package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Words;

/**
 * One step in a key's life, or a run of equal ones.
 *
 * @param reason why the step must have happened, if it sends no packet; null if it was seen
 * @param first where it was seen or, if it is inferred, the frame that it is inferred from
 * @param refused whether the responder refused an access of this run
 */
public record Step(
        Kind kind, @Nullable String reason, Moment first, Moment last, long count, long bytes, boolean refused)
        implements Serializable {
    public enum Kind {
        REGISTER,
        ADVERTISE,
        READ,
        WRITE,
        ATOMIC,
        INVALIDATE
    }

    public static Step seen(Kind kind, Moment first, Moment last, long bytes) {
        return new Step(kind, null, first, last, 1, bytes, false);
    }

    public static Step inferred(Kind kind, String reason, Moment basis) {
        return new Step(kind, reason, basis, basis, 1, 0, false);
    }

    public Step continuedTo(Moment end, long moreBytes) {
        return new Step(kind, reason, first, end, count + 1, bytes + moreBytes, refused);
    }

    public Step asRefused() {
        return new Step(kind, reason, first, last, count, bytes, true);
    }

    public boolean isSeen() {
        return reason == null;
    }

    /** Inferred steps stand in brackets. */
    public String inWords() {
        if (!isSeen()) {
            return "[" + Words.of(kind) + "]";
        }
        return Words.of(kind) + (count > 1 ? " x" + count : "") + (bytes == 0 ? "" : " " + Words.size(bytes)) + " #"
                + first.frame() + (refused ? " refused" : "");
    }
}
