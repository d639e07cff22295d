package org.rdmascope.model;

import org.rdmascope.text.Words;

public enum OperationKind {
    SEND,
    WRITE,
    READ,
    COMPARE_SWAP,
    FETCH_ADD,
    FLUSH,
    ATOMIC_WRITE;

    public String word() {
        return Words.of(this);
    }

    public boolean isAtomic() {
        return this == COMPARE_SWAP || this == FETCH_ADD || this == ATOMIC_WRITE;
    }

    /** Whether it takes one of the slots that ORD and IRD count. */
    public boolean takesReadSlot() {
        return this == READ || isAtomic();
    }

    /** Whether only a response of its own completes it, and no later acknowledgment. */
    public boolean needsResponse() {
        return this != SEND && this != WRITE;
    }
}
