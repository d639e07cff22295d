package org.rdmascope.model;

public enum OperationKind {
    SEND("send"),
    WRITE("write"),
    READ("read"),
    COMPARE_SWAP("compare-swap"),
    FETCH_ADD("fetch-add"),
    FLUSH("flush"),
    ATOMIC_WRITE("atomic-write");

    private final String word;

    OperationKind(String word) {
        this.word = word;
    }

    public String word() {
        return word;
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
