package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Hex;
import org.rdmascope.text.Words;

/**
 * One step in the chain of a storage command, or a run of equal transfers in a very long chain.
 *
 * @param by the side that took the step
 * @param reason why the step must have happened, if it sends no packet; null if it was seen
 * @param first where it was seen or, if it is inferred, the frame that it is inferred from
 * @param sinkKey for a READ on iWARP, the reader's own key that the data goes to
 * @param acknowledged the acknowledgment of a Send or WRITE
 */
public record CommandStep(
        Kind kind,
        Side by,
        @Nullable String reason,
        Moment first,
        Moment last,
        @Nullable Long key,
        @Nullable Long address,
        @Nullable Long sinkKey,
        long bytes,
        int count,
        @Nullable Moment acknowledged,
        boolean refused)
        implements Serializable {

    public enum Kind {
        REGISTER,
        COMMAND,
        ADVERTISE,
        /** A further Send with the command's data. */
        DATA,
        READ,
        WRITE,
        /** The request to abort the command. */
        ABORT,
        COMPLETION,
        INVALIDATE
    }

    public static CommandStep inferred(Kind kind, Side by, long key, String reason, Moment basis) {
        return new CommandStep(kind, by, reason, basis, basis, key, null, null, 0, 1, null, false);
    }

    /** A step that one frame shows. */
    public static CommandStep at(
            Kind kind, Side by, Moment at, @Nullable Long key, @Nullable Long address, long bytes) {
        return new CommandStep(kind, by, null, at, at, key, address, null, bytes, 1, null, false);
    }

    public boolean isSeen() {
        return reason == null;
    }

    /** Inferred steps stand in brackets. */
    public String inWords() {
        String words = Words.of(kind) + (key == null ? "" : " " + Hex.key(key));
        return isSeen() ? words + " #" + first.frame() + (refused ? " refused" : "") : "[" + words + "]";
    }
}
