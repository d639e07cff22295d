package org.rdmascope.model.path;

/** What went wrong with one packet on its way through the taps. */
public enum Mishap {
    LOST("lost between the taps"),
    LOST_AFTER("lost after the taps"),
    CORRUPTED("corrupted between the taps"),
    REORDERED("overtaken between the taps"),
    /** The later tap missed it, or nothing shows who lost it. */
    UNSEEN("not in the later capture");

    private final String words;

    Mishap(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }

    /** Whether its receiver had to do without it. */
    public boolean isLoss() {
        return this == LOST || this == LOST_AFTER || this == CORRUPTED;
    }
}
