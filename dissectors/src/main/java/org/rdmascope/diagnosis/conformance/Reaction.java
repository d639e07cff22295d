package org.rdmascope.diagnosis.conformance;

/** What the receiver of a breach is seen to make of it. */
enum Reaction {
    NONE(""),
    REFUSED("refused it"),
    DROPPED("did not take it"),
    HUNG_UP("hung up");

    final String words;

    Reaction(String words) {
        this.words = words;
    }
}
