package org.rdmascope.model.rule;

/** Packets that reach their receiver more than once. */
@SuppressWarnings("ImmutableEnumChecker") // A definition holds only unmodifiable sets.
public enum DuplicationRule implements Rule {
    NETWORK_DUPLICATES(
            Area.STALLS.rule(
                    "The network delivers packets twice",
                    "The sender sent them once, and the receiver reacted to both copies, so the capture did not make them. A reliable connection discards the second, but it uses bandwidth, and each READ is carried out twice.",
                    "Look for a bond or team in broadcast mode, a link that only one end treats as part of a bundle, a bridging loop, or a mirror whose output leads back into the network."));

    private final Definition definition;

    DuplicationRule(Definition definition) {
        this.definition = definition;
    }

    @Override
    public Definition definition() {
        return definition;
    }
}
