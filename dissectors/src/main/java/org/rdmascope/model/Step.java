package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.rdmascope.text.Words;

/**
 * One step in a key's life, or a run of equal ones.
 *
 * @param reason why the step must have happened, if it sends no packet; null if it was seen
 * @param first where it was seen or, if it is inferred, the frame that it is inferred from
 * @param refused whether it is an access that the responder refused
 */
public record Step(
        Kind kind,
        Evidence evidence,
        @Nullable String reason,
        Moment first,
        Moment last,
        long count,
        long bytes,
        boolean refused)
        implements Serializable {
    public enum Kind {
        REGISTER,
        ADVERTISE,
        READ,
        WRITE,
        ATOMIC,
        INVALIDATE
    }

    public enum Evidence {
        SEEN,
        INFERRED,
        /** A snapshot of the key's host lists it. */
        REPORTED
    }

    public static Step seen(Kind kind, Moment first, Moment last, long bytes) {
        return new Step(kind, Evidence.SEEN, null, first, last, 1, bytes, false);
    }

    public static Step inferred(Kind kind, String reason, Moment basis) {
        return new Step(kind, Evidence.INFERRED, reason, basis, basis, 1, 0, false);
    }

    /** {@code source} says who reported it, and {@code next} is the step that follows it. */
    public static Step reported(Kind kind, String source, Moment next, long length) {
        return new Step(kind, Evidence.REPORTED, source, next, next, 1, length, false);
    }

    public Step continuedTo(Moment end, long more, long moreBytes) {
        return new Step(kind, evidence, reason, first, end, count + more, bytes + moreBytes, refused);
    }

    public Step asRefused() {
        return new Step(kind, evidence, reason, first, last, count, bytes, true);
    }

    public boolean holds(long frame) {
        return first.frame() <= frame && frame <= last.frame();
    }

    public boolean isSeen() {
        return evidence == Evidence.SEEN;
    }

    /** Inferred steps stand in brackets. */
    public Sentence sentence() {
        if (evidence == Evidence.REPORTED) {
            return Sentence.of("{step} {size} (reported)").text(Words.of(kind)).size(bytes);
        }
        if (!isSeen()) {
            return Sentence.of("[{step}]").text(Words.of(kind));
        }
        return Sentence.of("{step} #{frame}" + (refused ? " refused" : ""))
                .text(Words.of(kind) + (count > 1 ? " x" + count : "") + (bytes == 0 ? "" : " " + Words.size(bytes)))
                .frame(first.frame());
    }

    public String inWords() {
        return sentence().words();
    }
}
