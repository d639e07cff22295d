package org.rdmascope.transport.event;

/**
 * How a request fits its key's history on the wire.
 *
 * @param frame the frame that the judgement rests on, or 0
 * @param address with {@code length}, the advertised window, where one applies
 * @param conclusive false if a message that was not decoded may have offered the key again
 */
public record KeyUse(Verdict verdict, long frame, long address, long length, boolean conclusive) {
    public enum Verdict {
        /** Neither advertised nor used with success before. */
        NO_HISTORY,
        /** Not advertised, but requests of this kind succeeded with it; the window spans all that did. */
        WORKED_BEFORE,
        /** Not advertised, and only other kinds of request succeeded with it. */
        WORKED_OTHERWISE,
        /** Its owner advertised or accepted it on another connection only. */
        KNOWN_ELSEWHERE,
        /** A gap in the capture may hide an advertisement. */
        HIDDEN,
        VALID,
        AFTER_INVALIDATE,
        AFTER_COMPLETION,
        STALE_TAG,
        OUT_OF_BOUNDS,
        WRONG_DIRECTION
    }

    public static final KeyUse NO_HISTORY = new KeyUse(Verdict.NO_HISTORY, 0, 0, 0, false);

    public boolean isMisuse() {
        return switch (verdict) {
            case NO_HISTORY, WORKED_BEFORE, WORKED_OTHERWISE, KNOWN_ELSEWHERE, HIDDEN, VALID -> false;
            case AFTER_INVALIDATE, AFTER_COMPLETION, STALE_TAG, OUT_OF_BOUNDS, WRONG_DIRECTION -> true;
        };
    }

    public static KeyUse of(Verdict verdict, long frame) {
        return new KeyUse(verdict, frame, 0, 0, true);
    }
}
