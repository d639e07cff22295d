package org.rdmascope.analysis.keys;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Moment;

/** One step in a key's life, or a run of equal ones. */
public final class Step {
    public enum Kind {
        REGISTER,
        ADVERTISE,
        READ,
        WRITE,
        ATOMIC,
        INVALIDATE
    }

    public final Kind kind;

    /** Why the step must have happened, if it sends no packet; null if it was seen. */
    public final @Nullable String reason;

    /** Where it was seen or, if it is inferred, the frame that it is inferred from. */
    public final Moment first;

    public Moment last;
    public long count = 1;
    public long bytes;

    /** Whether the responder refused an access of this run. */
    public boolean refused;

    Step(Kind kind, @Nullable String reason, Moment at) {
        this.kind = kind;
        this.reason = reason;
        first = at;
        last = at;
    }

    public boolean isSeen() {
        return reason == null;
    }
}
